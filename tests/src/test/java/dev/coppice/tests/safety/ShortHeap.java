package dev.coppice.tests.safety;

import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Handle;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * Loads a copy of the driver in which a chosen allocation runs out of memory. Allocations are
 * counted on one thread, from the start of a commit until the call returns to the test.
 */
public final class ShortHeap extends ClassLoader {
  /** Methods of the JDK that allocate, or may. */
  private static final Set<String> ALLOCATING =
      Set.of(
          "add",
          "addAll",
          "addLast",
          "allocate",
          "collect",
          "computeIfAbsent",
          "copyOf",
          "formatted",
          "iterator",
          "put",
          "putIfAbsent",
          "resolve",
          "stream",
          "toList");

  private static volatile Thread victim;
  private static boolean counting;
  private static boolean lasting;
  private static int remaining;

  ShortHeap() {
    super(ShortHeap.class.getClassLoader());
  }

  /** Fails one allocation of this thread, counted from 0, and if it is lasting all that follow. */
  static void failAt(int step, boolean allThatFollow) {
    victim = Thread.currentThread();
    counting = false;
    lasting = allThatFollow;
    remaining = step;
  }

  /** Tells whether an allocation has failed. */
  static boolean relent() {
    victim = null;
    return remaining < 0;
  }

  public static void startCommit() {
    if (Thread.currentThread().equals(victim)) {
      counting = true;
    }
  }

  public static void allocate() {
    if (Thread.currentThread().equals(victim)
        && counting
        && (--remaining == -1 || (lasting && remaining < 0))) {
      throw new OutOfMemoryError("injected");
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    boolean isDriver = name.matches("dev\\.coppice\\.(storage|planner|engine)\\..*");
    // Calcite interns the planner's types, so the copy needs a Calcite of its own.
    if (!isDriver && !name.startsWith("org.apache.calcite.")) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
        if (in == null) {
          throw new ClassNotFoundException(name);
        }
        byte[] code = isDriver ? instrument(name, in.readAllBytes()) : in.readAllBytes();
        return defineClass(name, code, 0, code.length);
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
  }

  private static byte[] instrument(String className, byte[] code) {
    ClassWriter writer = new ClassWriter(0);
    new ClassReader(code)
        .accept(
            new ClassVisitor(Opcodes.ASM9, writer) {
              @Override
              public MethodVisitor visitMethod(
                  int access, String name, String type, String signature, String[] exceptions) {
                MethodVisitor method = super.visitMethod(access, name, type, signature, exceptions);
                boolean commits = className.endsWith(".Transaction") && name.equals("commit");
                return name.equals("<clinit>") ? method : new Counter(method, commits);
              }
            },
            0);
    return writer.toByteArray();
  }

  private static final class Counter extends MethodVisitor {
    private final boolean commits;

    Counter(MethodVisitor method, boolean commits) {
      super(Opcodes.ASM9, method);
      this.commits = commits;
    }

    private void call(String hook) {
      super.visitMethodInsn(
          Opcodes.INVOKESTATIC, ShortHeap.class.getName().replace('.', '/'), hook, "()V", false);
    }

    @Override
    public void visitCode() {
      super.visitCode();
      if (commits) {
        call("startCommit");
      }
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
      super.visitTypeInsn(opcode, type);
      if (opcode == Opcodes.NEW || opcode == Opcodes.ANEWARRAY) {
        call("allocate");
      }
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
      super.visitIntInsn(opcode, operand);
      if (opcode == Opcodes.NEWARRAY) {
        call("allocate");
      }
    }

    @Override
    public void visitInvokeDynamicInsn(String name, String type, Handle boot, Object... arguments) {
      super.visitInvokeDynamicInsn(name, type, boot, arguments);
      if (!boot.getOwner().endsWith("ObjectMethods")) {
        call("allocate");
      }
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String type, boolean face) {
      if (owner.startsWith("java/") && ALLOCATING.contains(name)) {
        call("allocate");
      }
      super.visitMethodInsn(opcode, owner, name, type, face);
    }
  }
}
