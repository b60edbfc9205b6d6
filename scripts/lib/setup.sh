# shellcheck shell=bash
# Installs what is missing, and builds. To be sourced, with the repository's root as the working folder.

# Where packages are unpacked for a user who can neither be root nor use sudo.
local_root=$PWD/build/root

say() { echo "==> $*" >&2; }

use_local_root() {
  [[ -d $local_root ]] || return 0
  local triple libraries
  triple=$(c++ -dumpmachine)
  libraries=$local_root/usr/lib/$triple:$local_root/lib/$triple
  export PATH=$local_root/usr/bin:$PATH
  export LD_LIBRARY_PATH=$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
  export LIBRARY_PATH=$libraries
  export CPLUS_INCLUDE_PATH=$local_root/usr/include:$local_root/usr/include/$triple
  export CMAKE_PREFIX_PATH=$local_root/usr
  export LDFLAGS="-Wl,--disable-new-dtags,-rpath,$libraries"
}

# missing_packages JOB...: prints "PACKAGE [system]" for each.
missing_packages() {
  local job package command kind
  while read -r job package command kind; do
    [[ " $* " == *" $job "* ]] || continue
    if [[ ${command:--} != - ]] && command -v "$command" >/dev/null; then continue; fi
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] && continue
    [[ -f $local_root/.unpacked/$package ]] || echo "$package $kind"
  done <scripts/lib/packages.txt
}

# unpack_packages PACKAGE...: lets apt fetch them, with what they need, and unpacks them below build/root.
unpack_packages() {
  local work=$PWD/build/apt package link target
  local apt=(apt-get -qq -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o Debug::NoLocking=1
    -o "APT::Sandbox::User=$(id -un)")
  mkdir -p "$work/lists/partial" "$work/archives/partial" "$local_root/.unpacked"
  "${apt[@]}" update
  "${apt[@]}" install --download-only --no-install-recommends -y "$@"
  for package in "$work"/archives/*.deb; do dpkg-deb -x "$package" "$local_root"; done

  # Links, CMake files and pkg-config files expect one tree, but a library may be in the system's already.
  while IFS= read -r -d '' link; do
    target=$(readlink "$link")
    [[ $target == /* ]] || target=$(realpath -ms "$(dirname "${link#"$local_root"}")/$target")
    if [[ -e $local_root$target ]]; then
      ln -sfn "$local_root$target" "$link"
    elif [[ -f $target ]]; then
      ln -sf "$target" "$(realpath "$target")" "$(dirname "$link")" 2>/dev/null || true
    fi
  done < <(find "$local_root" -xtype l -print0)
  find "$local_root" -name '*.pc' -type f -exec sed -i -E "s#(=|-I|-L)/usr#\\1${local_root// /\\\\ }/usr#g" {} +
  for package in "$@"; do touch "$local_root/.unpacked/$package"; done
  rm -rf "$work"
}

can_use_sudo() {
  command -v sudo >/dev/null && { sudo -n true 2>/dev/null || { [[ -t 0 ]] && sudo -v; }; }
}

# need JOB...: makes sure of the packages of some jobs of packages.txt.
need() {
  use_local_root
  if ! command -v apt-get >/dev/null; then
    say "No apt here, so nothing is installed; scripts/lib/packages.txt lists what is needed"
    return
  fi
  local missing packages as_root=(env DEBIAN_FRONTEND=noninteractive)
  missing=$(missing_packages "$@")
  [[ -n $missing ]] || return 0
  mapfile -t packages < <(cut -d' ' -f1 <<<"$missing")
  say "Installing ${packages[*]}"
  if ((EUID == 0)) || can_use_sudo; then
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get -qq update
    "${as_root[@]}" apt-get -qq install --no-install-recommends -y "${packages[@]}" >/dev/null
  elif grep -q system <<<"$missing"; then
    say "Without sudo, an administrator must first run:" \
      "apt-get install $(awk '$2 == "system" { printf "%s ", $1 }' <<<"$missing")"
    return 2
  else
    unpack_packages "${packages[@]}"
    use_local_root
  fi
}

# need_python REQUIREMENTS [PIP-OPTION...]: installs packages into .venv, and puts that on the PATH.
need_python() {
  if [[ ! -x .venv/bin/pip ]]; then
    python3 -c 'import ensurepip' 2>/dev/null || need python
    python3 -m venv .venv
  fi
  .venv/bin/pip install --quiet --disable-pip-version-check -r "$@"
  export PATH=$PWD/.venv/bin:$PATH
}

# build TARGET...
build() {
  say "Building $*"
  [[ -f build/release/build.ninja ]] || cmake --preset release --log-level=WARNING
  cmake --build --preset release --parallel "$(nproc)" --target "$@"
}
