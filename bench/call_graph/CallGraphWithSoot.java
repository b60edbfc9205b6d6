import java.util.ArrayList;
import java.util.List;
import soot.PackManager;
import soot.Scene;
import soot.SootClass;
import soot.SootMethod;
import soot.options.Options;

/**
 * Builds the call graph of some jars with SPARK, Soot's context-insensitive points-to analysis, and prints its
 * size. Every public method is an entry, as in a library. The JDK's bodies are left out, which favours Soot.
 */
class CallGraphWithSoot {
  public static void main(String[] jars) {
    Options options = Options.v();
    options.set_process_dir(List.of(jars));
    options.set_src_prec(Options.src_prec_only_class);
    options.set_prepend_classpath(true);
    options.set_allow_phantom_refs(true);
    options.set_whole_program(true);
    options.set_exclude(new ArrayList<>(List.of("java.*", "javax.*", "jdk.*", "sun.*", "com.sun.*")));
    options.set_no_bodies_for_excluded(true);
    options.set_output_format(Options.output_format_none);
    options.setPhaseOption("cg.spark", "on");
    Scene.v().loadNecessaryClasses();
    List<SootMethod> entries = new ArrayList<>();
    for (SootClass type : Scene.v().getApplicationClasses()) {
      for (SootMethod method : type.getMethods()) {
        if (method.isConcrete() && method.isPublic()) entries.add(method);
      }
    }
    Scene.v().setEntryPoints(entries);
    PackManager.v().getPack("cg").apply();
    System.out.println(Scene.v().getCallGraph().size());
  }
}
