#include "jvm/calls/library_model.h"

#include <array>
#include <string_view>

#include "jvm/descriptor.h"

namespace logwright::jvm {
namespace {

// Each list holds words between spaces; "*" stands for any. The first row that fits wins.
struct ModelRow {
  std::string_view classes;
  std::string_view methods;
  Model model;
};

constexpr std::string_view kBoxes = " Boolean Byte Character Short Integer Long ";
constexpr std::string_view kOptionals = " Optional OptionalInt OptionalLong OptionalDouble ";
constexpr std::string_view kCollections =
    " Collection List Set Map Queue Deque SortedSet SortedMap NavigableSet NavigableMap ArrayList LinkedList"
    " HashSet LinkedHashSet TreeSet HashMap LinkedHashMap TreeMap ArrayDeque PriorityQueue EnumSet EnumMap ";

constexpr std::array kModelRows = std::to_array<ModelRow>({
    {" System Runtime ", " exit halt ", Model::kExits},
    {" Method MethodHandle ", " invoke invokeExact invokeWithArguments ", Model::kReflects},
    {" String Enum Objects ", " equals ", Model::kEquals},
    {kBoxes, " equals ", Model::kEquals},
    {kBoxes, " valueOf ", Model::kWraps},
    {kBoxes, " booleanValue byteValue charValue shortValue intValue longValue ", Model::kUnwraps},
    {kBoxes, " toString toHexString compare ", Model::kCreates},
    {" Optional ", " of ofNullable ", Model::kWraps},
    {" Optional ", " get ", Model::kUnwraps},
    {kOptionals, " empty ", Model::kEmpty},
    {kOptionals, " isPresent ", Model::kIsPresent},
    {kOptionals, " isEmpty ", Model::kIsAbsent},
    {kOptionals, " orElse orElseGet ifPresent ifPresentOrElse map flatMap filter or ", Model::kSafe},
    {" Objects ", " isNull ", Model::kIsNull},
    {" Objects ", " nonNull ", Model::kIsNotNull},
    {" Objects ", " requireNonNull ", Model::kRequires},
    {" Enum ", " ordinal ", Model::kOrdinal},
    {" Enum ", " name toString <init> ", Model::kCreates},
    {" String ", " hashCode ", Model::kTextHash},
    {" String ", " isEmpty ", Model::kTextEmpty},
    {" String ", " length startsWith endsWith contains equalsIgnoreCase isBlank trim ", Model::kPure},
    {" String ", " valueOf concat format formatted join toLowerCase toUpperCase ", Model::kCreates},
    {" Math ", " abs min max ", Model::kPure},
    {" StringBuilder StringBuffer ", " <init> append toString ", Model::kCreates},
    {" Object Record ", " <init> getClass hashCode equals toString notify notifyAll ", Model::kSafe},
    {" Class ", " getName getSimpleName desiredAssertionStatus ", Model::kSafe},
    {" System ", " currentTimeMillis nanoTime lineSeparator ", Model::kSafe},
    {" Thread ", " currentThread getName ", Model::kCreates},
    {" PrintStream ", "*", Model::kSafe},
    {" Iterator ListIterator Enumeration StringTokenizer ", " hasNext hasMoreElements hasMoreTokens ",
     Model::kHasNext},
    {kCollections, " size ", Model::kSize},
    {kCollections, " isEmpty ", Model::kSizeIsZero},
    {kCollections, " of iterator stream entrySet keySet values ", Model::kCreates},
    {kCollections, " <init> forEach contains containsKey ", Model::kSafe},
    {kCollections, " get getOrDefault peek first last toArray indexOf ", Model::kOpaque},
    {kCollections, "*", Model::kChanges},
    {" Iterator ListIterator ", " remove add ", Model::kChanges},
    {" Arrays ", " asList toString ", Model::kCreates},
});

bool lists_word(std::string_view list, std::string_view word) {
  for (std::size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
    if (at > 0 && list[at - 1] == ' ' && list.substr(at + word.size()).starts_with(' ')) return true;
  }
  return list == "*";
}

}  // namespace

Model model_of(const MemberRef& method) {
  const std::string_view package = package_of(method.owner);
  if (!package.starts_with("java/lang") && package != "java/util" && package != "java/io") {
    return Model::kOpaque;
  }
  const std::string_view owner = method.owner.substr(package.size() + 1);
  for (const ModelRow& row : kModelRows) {
    if (!lists_word(row.classes, owner) || !lists_word(row.methods, method.name)) continue;
    const bool parses = row.model == Model::kWraps && method.descriptor.starts_with("(Ljava/lang/String;");
    return parses ? Model::kOpaque : row.model;
  }
  return Model::kOpaque;
}

}  // namespace logwright::jvm
