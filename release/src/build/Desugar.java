import static org.objectweb.asm.Opcodes.*;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Copies a jar, with plain bytecode for lambdas and for the {@code equals} and {@code hashCode} of
 * records. The JVM would generate classes for each of these when it first runs, and a first query
 * meets some 1,500 of them. Android's D8 does the same, but is not in Maven Central.
 *
 * <p>Its arguments are the jar to read and the jar to write.
 */
final class Desugar {
  private static final Type OBJECT = Type.getType(Object.class);

  private final Map<String, byte[]> files = new LinkedHashMap<>();

  public static void main(String[] arguments) throws IOException {
    Desugar jar = new Desugar();
    jar.read(Path.of(arguments[0]));
    jar.nests().forEach(jar::desugar);
    jar.write(Path.of(arguments[1]));
  }

  private void read(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        files.put(entry.getName(), zip.getInputStream(entry).readAllBytes());
      }
    }
  }

  private void write(Path jar) throws IOException {
    try (var zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
      zip.setLevel(Deflater.NO_COMPRESSION);
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue());
      }
    }
  }

  /** The files of each top-level class, unless one of them has a version for a newer JDK. */
  private List<List<String>> nests() {
    Map<String, List<String>> nests = new LinkedHashMap<>();
    for (String name : files.keySet()) {
      if (name.endsWith(".class")) {
        String topLevel = name.replaceAll("^META-INF/versions/\\d+/|[$.].*", "");
        nests.computeIfAbsent(topLevel, absent -> new ArrayList<>()).add(name);
      }
    }
    return nests.values().stream()
        .filter(nest -> nest.stream().noneMatch(name -> name.startsWith("META-INF/")))
        .toList();
  }

  private void desugar(List<String> nest) {
    Map<String, ClassNode> classes = new LinkedHashMap<>();
    for (String name : nest) {
      ClassNode type = parse(files.get(name));
      classes.put(type.name, type);
    }
    Map<List<Object>, LambdaClass> lambdas = new LinkedHashMap<>();
    for (ClassNode type : classes.values()) {
      ClassNode host = type.nestHostClass == null ? type : classes.get(type.nestHostClass);
      for (MethodNode method : type.methods) {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
          if (!(instruction instanceof InvokeDynamicInsnNode site)) {
            continue;
          }
          if (site.bsm.getName().equals("metafactory")) {
            LambdaClass shared =
                lambdas.computeIfAbsent(
                    LambdaClass.keyOf(host, site),
                    absent -> new LambdaClass(host, host.name + "$$Lambdas" + lambdas.size()));
            method.instructions.set(site, shared.add(site));
          } else if (site.bsm.getOwner().equals("java/lang/runtime/ObjectMethods")
              && !site.name.equals("toString")) {
            writeRecordMethod(Type.getObjectType(type.name), method, site);
          }
        }
      }
    }
    lambdas
        .values()
        .forEach(each -> files.put(each.self.getInternalName() + ".class", each.bytes()));
    for (ClassNode type : classes.values()) {
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      type.accept(writer);
      files.put(type.name + ".class", writer.toByteArray());
    }
  }

  /**
   * Drops what describes local variables, whose names the JVM would intern as it loads a class.
   * Some of Calcite's annotations on them point outside their methods.
   */
  private static ClassNode parse(byte[] bytes) {
    ClassNode type = new ClassNode();
    new ClassReader(bytes) {
      @Override
      protected Label readLabel(int offset, Label[] labels) {
        return offset < labels.length ? super.readLabel(offset, labels) : new Label();
      }
    }.accept(type, 0);
    for (MethodNode method : type.methods) {
      method.localVariables = null;
      method.visibleLocalVariableAnnotations = null;
      method.invisibleLocalVariableAnnotations = null;
    }
    return type;
  }

  /** The same results as the JDK's, so that hash tables keep their order. */
  private static void writeRecordMethod(Type owner, MethodNode method, InvokeDynamicInsnNode site) {
    method.instructions.clear();
    GeneratorAdapter code = new GeneratorAdapter(method, method.access, method.name, method.desc);
    boolean isEquals = site.name.equals("equals");
    Label different = new Label();
    if (isEquals) {
      code.loadArg(0);
      code.instanceOf(owner);
      code.ifZCmp(GeneratorAdapter.EQ, different);
    } else {
      code.push(0);
    }
    for (Object getter : Arrays.asList(site.bsmArgs).subList(2, site.bsmArgs.length)) {
      String name = ((Handle) getter).getName();
      Type type = Type.getType(((Handle) getter).getDesc());
      Type erased = erased(type);
      Type helper = helperOf(type);
      if (isEquals) {
        code.loadThis();
        code.getField(owner, name, type);
        code.loadArg(0);
        code.checkCast(owner);
        code.getField(owner, name, type);
        Type[] both = {erased, erased};
        if (isPrimitive(type)) {
          code.invokeStatic(helper, new Method("compare", Type.INT_TYPE, both));
        } else {
          code.invokeStatic(helper, new Method("equals", Type.BOOLEAN_TYPE, both));
        }
        code.ifZCmp(isPrimitive(type) ? GeneratorAdapter.NE : GeneratorAdapter.EQ, different);
      } else {
        code.push(31);
        code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
        code.loadThis();
        code.getField(owner, name, type);
        code.invokeStatic(helper, new Method("hashCode", Type.INT_TYPE, new Type[] {erased}));
        code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
      }
    }
    if (isEquals) {
      code.push(true);
      code.returnValue();
      code.mark(different);
      method.visitFrame(F_SAME, 0, null, 0, null);
      code.push(false);
    }
    code.returnValue();
  }

  private static boolean isPrimitive(Type type) {
    return type.getSort() < Type.ARRAY;
  }

  private static Type erased(Type type) {
    return isPrimitive(type) ? type : OBJECT;
  }

  /** The class whose static methods compare and hash values of a type. */
  private static Type helperOf(Type type) {
    String name = type.getClassName();
    return Type.getObjectType(
        switch (type.getSort()) {
          case Type.ARRAY, Type.OBJECT -> "java/util/Objects";
          case Type.INT -> "java/lang/Integer";
          case Type.CHAR -> "java/lang/Character";
          default -> "java/lang/" + Character.toUpperCase(name.charAt(0)) + name.substring(1);
        });
  }

  /**
   * One class for the lambdas of a nest that have the same interface. A number tells which runs.
   */
  private static final class LambdaClass {
    private static final String CHOICE = "choice";

    private final ClassNode host;
    private final Type self;
    private final List<InvokeDynamicInsnNode> sites = new ArrayList<>();
    private final Set<String> members = new HashSet<>();
    private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);

    /** It joins the nest, to reach private methods. Classes for Java 8 have no nests. */
    LambdaClass(ClassNode host, String name) {
      this.host = host;
      this.self = Type.getObjectType(name);
      host.version = Math.max(host.version, V11);
      host.visitNestMember(name);
    }

    /**
     * A lambda with a primitive parameter may run for each row. It gets a class of its own, as the
     * JIT inlines by class.
     */
    static List<Object> keyOf(ClassNode host, InvokeDynamicInsnNode site) {
      Type signature = (Type) site.bsmArgs[0];
      return Arrays.stream(signature.getArgumentTypes()).anyMatch(Desugar::isPrimitive)
          ? List.of(site)
          : List.of(host, Type.getReturnType(site.desc), site.name, signature);
    }

    /** Returns the call that takes the place of the site. */
    MethodInsnNode add(InvokeDynamicInsnNode site) {
      sites.add(site);
      return new MethodInsnNode(
          INVOKESTATIC, self.getInternalName(), "lambda" + (sites.size() - 1), site.desc);
    }

    byte[] bytes() {
      InvokeDynamicInsnNode first = sites.get(0);
      String[] interfaces = {Type.getReturnType(first.desc).getInternalName()};
      int access = ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC;
      writer.visit(V11, access, self.getInternalName(), null, "java/lang/Object", interfaces);
      writer.visitNestHost(host.name);
      Label[] cases = new Label[sites.size()];
      for (int choice = 0; choice < cases.length; choice++) {
        cases[choice] = new Label();
        writeFactory(choice);
      }
      GeneratorAdapter code = method(ACC_PUBLIC, first.name, first.bsmArgs[0].toString());
      if (cases.length > 1) {
        code.loadThis();
        code.getField(self, CHOICE, Type.INT_TYPE);
        code.visitTableSwitchInsn(0, cases.length - 1, cases[0], cases);
      }
      for (int choice = 0; choice < cases.length; choice++) {
        code.mark(cases[choice]);
        writeCall(code, sites.get(choice));
      }
      code.endMethod();
      return writer.toByteArray();
    }

    private GeneratorAdapter method(int access, String name, String descriptor) {
      return new GeneratorAdapter(access, new Method(name, descriptor), null, null, writer);
    }

    private String field(int access, String name, Type type) {
      if (members.add(name)) {
        writer.visitField(ACC_PRIVATE | access, name, type.getDescriptor(), null, null);
      }
      return name;
    }

    private String captured(int position, Type type) {
      return field(ACC_FINAL, "captured" + position + "_" + erased(type).getSort(), erased(type));
    }

    /** A lambda that captures nothing is made once, on first use, as in the JVM. */
    private void writeFactory(int choice) {
      String descriptor = sites.get(choice).desc;
      Type[] captures = Type.getArgumentTypes(descriptor);
      GeneratorAdapter code = method(ACC_STATIC, "lambda" + choice, descriptor);
      Label made = new Label();
      String constant = captures.length == 0 ? field(ACC_STATIC, "constant" + choice, self) : null;
      if (constant != null) {
        code.getStatic(self, constant, self);
        code.dup();
        code.ifNonNull(made);
        code.pop();
      }
      code.newInstance(self);
      code.dup();
      code.loadArgs();
      code.push(choice);
      code.invokeConstructor(self, constructorFor(captures));
      if (constant != null) {
        code.dup();
        code.putStatic(self, constant, self);
        code.mark(made);
      }
      code.returnValue();
      code.endMethod();
    }

    private Method constructorFor(Type[] captures) {
      Type[] parameters = new Type[captures.length + 1];
      Arrays.setAll(parameters, at -> at < captures.length ? erased(captures[at]) : Type.INT_TYPE);
      Method constructor = new Method("<init>", Type.VOID_TYPE, parameters);
      if (members.add(constructor.getDescriptor())) {
        GeneratorAdapter code = method(ACC_PRIVATE, "<init>", constructor.getDescriptor());
        code.loadThis();
        code.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
        for (int at = 0; at < parameters.length; at++) {
          Type type = parameters[at];
          code.loadThis();
          code.loadArg(at);
          code.putField(
              self,
              at < captures.length ? captured(at, type) : field(ACC_FINAL, CHOICE, type),
              type);
        }
        code.returnValue();
        code.endMethod();
      }
      return constructor;
    }

    /** Calls the body with the captured values and the arguments, and returns its result. */
    private void writeCall(GeneratorAdapter code, InvokeDynamicInsnNode site) {
      Handle body = (Handle) site.bsmArgs[1];
      Type owner = Type.getObjectType(body.getOwner());
      Type result = Type.getReturnType(body.getDesc());
      List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(body.getDesc())));
      int opcode = INVOKESTATIC;
      if (body.getTag() == H_NEWINVOKESPECIAL) {
        code.newInstance(owner);
        code.dup();
        opcode = INVOKESPECIAL;
        result = owner;
      } else if (body.getTag() != H_INVOKESTATIC) {
        wanted.add(0, owner);
        opcode = body.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL;
      }
      Type[] captures = Type.getArgumentTypes(site.desc);
      for (int at = 0; at < captures.length; at++) {
        code.loadThis();
        code.getField(self, captured(at, captures[at]), erased(captures[at]));
        convert(code, erased(captures[at]), wanted.get(at));
      }
      Type[] declared = code.getArgumentTypes();
      Type[] actual = ((Type) site.bsmArgs[2]).getArgumentTypes();
      for (int at = 0; at < declared.length; at++) {
        code.loadArg(at);
        convert(code, declared[at], actual[at]);
        convert(code, actual[at], wanted.get(captures.length + at));
      }
      code.visitMethodInsn(
          opcode, body.getOwner(), body.getName(), body.getDesc(), body.isInterface());
      if (code.getReturnType().getSort() != Type.VOID) {
        convert(code, result, code.getReturnType());
      }
      code.returnValue();
    }

    private static void convert(GeneratorAdapter code, Type from, Type to) {
      if (isPrimitive(from) && isPrimitive(to)) {
        code.cast(from, to);
      } else if (isPrimitive(from)) {
        code.valueOf(from);
      } else if (isPrimitive(to)) {
        Type unboxed = from.equals(helperOf(Type.CHAR_TYPE)) ? Type.CHAR_TYPE : to;
        code.unbox(unboxed);
        code.cast(unboxed, to);
      } else if (!from.equals(to)) {
        code.checkCast(to);
      }
    }
  }
}
