#pragma once

#include <string>
#include <string_view>

namespace logwright::java {

// The name of the logging API that a source file can be compiled against, by the module-info.java, pom.xml
// or Gradle build at or above its folder. If they name no library, it is one of the JDK's.
std::string_view api_of_build(const std::string& source_path);

}  // namespace logwright::java
