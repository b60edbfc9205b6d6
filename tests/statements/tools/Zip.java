import java.io.BufferedOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Usage: Zip OUT PADDING NAME FILE... Writes PADDING empty entries first. Inner jars are stored, as Spring Boot's are. */
class Zip {
  public static void main(String[] args) throws Exception {
    try (var zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(Path.of(args[0]))))) {
      zip.setComment("a comment");
      for (int i = Integer.parseInt(args[1]); i > 0; i--) zip.putNextEntry(new ZipEntry("padding/" + i));
      for (int i = 2; i < args.length; i += 2) {
        byte[] bytes = Files.readAllBytes(Path.of(args[i + 1]));
        var entry = new ZipEntry(args[i]);
        if (args[i].startsWith("BOOT-INF/lib/")) {
          var crc = new CRC32();
          crc.update(bytes);
          entry.setMethod(ZipEntry.STORED);
          entry.setSize(bytes.length);
          entry.setCrc(crc.getValue());
        }
        zip.putNextEntry(entry);
        zip.write(bytes);
      }
    }
  }
}
