- id: logwright
  name: logwright
  description: Points out changed Java methods that lack a logging statement
  entry: logwright suggest --check --since HEAD
  language: system
  types: [java]
  require_serial: true
