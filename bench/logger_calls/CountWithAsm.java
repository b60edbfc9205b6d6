import java.io.File;
import java.io.PrintWriter;
import java.util.jar.JarFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Prints the class, method, descriptor, instruction index and target of each logger call in some jars. */
class CountWithAsm {
  public static void main(String[] jars) throws Exception {
    try (var out = new PrintWriter(System.out)) {
      for (String path : jars) {
        try (var jar = new JarFile(new File(path), false, JarFile.OPEN_READ, Runtime.Version.parse("99"))) {
          for (var entry : jar.versionedStream().toList()) {
            if (!entry.getName().endsWith(".class") || entry.getName().startsWith("META-INF/")) continue;
            var type = new ClassNode();
            new ClassReader(jar.getInputStream(entry)).accept(type, ClassReader.SKIP_FRAMES);
            for (MethodNode method : type.methods) print(type, method, out);
          }
        }
      }
    }
  }

  private static void print(ClassNode type, MethodNode method, PrintWriter out) {
    int index = 0;
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof MethodInsnNode call && LoggerCalls.matches(call.owner, call.name, call.desc)) {
        out.printf("%s\t%s\t%s\t%d\t%s.%s%n", type.name.replace('/', '.'), method.name, method.desc, index, call.owner, call.name);
      }
      if (instruction.getOpcode() >= 0) index++;
    }
  }
}
