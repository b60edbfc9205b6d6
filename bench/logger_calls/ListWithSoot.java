import java.util.ArrayList;
import java.util.List;
import soot.AbstractJasminClass;
import soot.Scene;
import soot.SootClass;
import soot.SootMethod;
import soot.SootMethodRef;
import soot.Unit;
import soot.jimple.Stmt;
import soot.options.Options;

/**
 * Lists the logger calls of some jars from Soot's Jimple, on all cores. It restores no templates, and it skips
 * Soot's typing of bodies and modelling of lambdas, which take most of its time and which a list does not need.
 */
class ListWithSoot {
  public static void main(String[] jars) {
    Options options = Options.v();
    options.set_process_dir(List.of(jars));
    options.set_src_prec(Options.src_prec_only_class);
    options.set_prepend_classpath(true);
    options.set_allow_phantom_refs(true);
    options.set_keep_line_number(true);
    options.set_output_format(Options.output_format_none);
    options.setPhaseOption("jb", "model-lambdametafactory:false");
    options.setPhaseOption("jb", "enabled:false");
    Scene.v().loadNecessaryClasses();
    List<SootMethod> methods = new ArrayList<>();
    for (SootClass type : Scene.v().getApplicationClasses()) methods.addAll(type.getMethods());
    methods.parallelStream().filter(SootMethod::isConcrete).map(ListWithSoot::calls).forEachOrdered(System.out::print);
  }

  private static String calls(SootMethod method) {
    var out = new StringBuilder();
    try {
      for (Unit unit : method.retrieveActiveBody().getUnits()) {
        if (!((Stmt) unit).containsInvokeExpr()) continue;
        SootMethodRef target = ((Stmt) unit).getInvokeExpr().getMethodRef();
        String owner = target.getDeclaringClass().getName().replace('.', '/');
        if (LoggerCalls.matches(owner, target.getName(), AbstractJasminClass.jasminDescriptorOf(target))) {
          out.append(method.getSignature()).append('\t').append(unit.getJavaSourceStartLineNumber()).append('\n');
        }
      }
      method.releaseActiveBody();
    } catch (RuntimeException failure) {
      System.err.println("Soot cannot read " + method.getSignature());
    }
    return out.toString();
  }
}
