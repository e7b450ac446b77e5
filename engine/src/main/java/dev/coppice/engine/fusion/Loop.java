package dev.coppice.engine.fusion;

import com.google.common.collect.Lists;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.PackedLongs;
import dev.coppice.storage.core.vector.SumVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One thread's use of a program. For each batch it proves that the steps cannot overflow, and finds
 * the compiled loop that suits the forms of the vectors.
 */
public final class Loop {
  /** The JIT leaves a larger method to the interpreter. */
  private static final int MOST_STEPS = 320;

  /** Bounds as loose as this are usually unknown ones, and worth measuring. */
  private static final int LOOSE_BITS = 61;

  private final Program program;
  private final LoopBody body;
  private final boolean waitsForCompiler;
  private final int[] registers;

  /** The program's numbers for the vectors that the loop reads. */
  private final List<Integer> inputs = new ArrayList<>();

  private final Map<List<InputForm>, LoopCache.Entry> compiled = new HashMap<>();
  private final LongBounds[] bounds;
  private final long[] numbers;

  /** Once an input has had a NULL it is read as if it always did, to need fewer loops. */
  private final boolean[] isNullable;

  /** For each input, or -1 if only its NULLs are read. */
  private final int[] valueRegisters;

  private LoopCache.@Nullable Entry entry;
  private List<InputForm> lastForms = List.of();
  private boolean[] noNulls = new boolean[0];
  private List<LongBounds> proven = List.of();

  public Loop(Program program, LoopBody body, boolean waitsForCompiler) {
    this.program = program;
    this.body = body;
    this.waitsForCompiler = waitsForCompiler;
    registers = program.neededFor(body.results());
    for (int register : registers) {
      Program.Step step = program.step(register);
      int input =
          step instanceof Program.Load load
              ? load.input()
              : step instanceof Program.LoadNull load ? load.input() : -1;
      if (input >= 0 && !inputs.contains(input)) {
        inputs.add(input);
      }
    }
    bounds = new LongBounds[registers[registers.length - 1] + 1];
    numbers = new long[bounds.length];
    isNullable = new boolean[inputs.size()];
    valueRegisters = new int[inputs.size()];
    Arrays.fill(valueRegisters, -1);
    for (int register : registers) {
      if (program.step(register) instanceof Program.Load load) {
        valueRegisters[inputs.indexOf(load.input())] = register;
      }
    }
  }

  /** A loop with its arguments for one batch. */
  public interface Prepared {
    long run(Object... outputs);
  }

  public boolean isSmallEnough() {
    return registers.length <= MOST_STEPS;
  }

  public List<Integer> inputs() {
    return inputs;
  }

  /** The bounds of one of the results, in the batch that was last prepared. */
  public LongBounds boundsOf(Register result) {
    return bounds[result.number()];
  }

  /**
   * Returns null if the batch needs the kernels, or its loop is not compiled yet.
   *
   * @param vectors those of {@link #inputs}
   * @param rowsAtStake how many rows the kernels will then do, before the loop is asked again
   */
  public @Nullable Prepared prepare(List<Vector> vectors, int size, long rowsAtStake) {
    if (!prove(vectors)) {
      return null;
    }
    List<InputForm> forms = new ArrayList<>(vectors.size());
    @Nullable Object[] arrays = new Object[3 * vectors.size()];
    noNulls = noNulls.length < size ? new boolean[size] : noNulls;
    for (Vector vector : vectors) {
      forms.add(bind(vector, forms.size(), arrays));
    }
    if (entry == null || !forms.equals(lastForms)) {
      entry =
          compiled.computeIfAbsent(forms, key -> LoopCache.entryFor(shape(key), () -> source(key)));
      lastForms = forms;
    }
    CompiledLoop loop =
        waitsForCompiler ? entry.await() : entry.poll(rowsAtStake * registers.length);
    return loop == null ? null : outputs -> loop.run(size, arrays, numbers, outputs);
  }

  /** Puts an input's arrays in their places. */
  private InputForm bind(Vector vector, int input, @Nullable Object[] arrays) {
    isNullable[input] |= vector.nulls() != null;
    arrays[3 * input + 1] = vector.nulls() == null ? noNulls : vector.nulls();
    if (valueRegisters[input] < 0) {
      return new InputForm(void.class, 0, InputForm.DIRECT, isNullable[input]);
    }
    PackedLongs packed = vector instanceof LongVector longs ? longs.packed() : null;
    Object values =
        packed != null
            ? packed.codes()
            : vector instanceof LongVector longs
                ? longs.values()
                : ((DoubleVector) vector).values();
    arrays[3 * input] = values;
    int positions = InputForm.DIRECT;
    if (packed != null) {
      numbers[valueRegisters[input]] = packed.base() * packed.factor();
      arrays[3 * input + 2] = packed.positions();
      positions =
          packed.positions() == null
              ? positions
              : Arrays.asList(arrays).indexOf(packed.positions()) / 3;
    }
    return new InputForm(
        values.getClass().getComponentType(),
        packed == null ? 0 : packed.factor(),
        positions,
        isNullable[input]);
  }

  /** The batches of a segment have the same bounds, and so need one proof. */
  private boolean prove(List<Vector> vectors) {
    List<LongBounds> given = new ArrayList<>(vectors.size());
    for (Vector vector : vectors) {
      if (vector instanceof SumVector
          || (vector instanceof WideVector && Term.computes(vector.type()))) {
        return false;
      }
      given.add(vector instanceof LongVector longs ? boundsOf(longs) : LongBounds.ALL);
    }
    if (given.equals(proven) && !given.isEmpty()) {
      return true;
    }
    proven = List.of();
    try {
      for (int register : registers) {
        bounds[register] = boundsOf(register, given);
      }
    } catch (ArithmeticException mayOverflow) {
      return false;
    }
    proven = given;
    return true;
  }

  private static LongBounds boundsOf(LongVector input) {
    boolean isLoose =
        input.bits() > LOOSE_BITS
            && input.packed() == null
            && input.type().kind() != TypeKind.BOOLEAN;
    return (isLoose ? input.measured() : input).bounds();
  }

  private LongBounds boundsOf(int register, List<LongBounds> given) {
    Program.Step step = program.step(register);
    if (step instanceof Program.Load load) {
      return given.get(inputs.indexOf(load.input()));
    } else if (step instanceof Program.Constant constant) {
      numbers[register] = constant.value();
      return new LongBounds(constant.value(), constant.value());
    } else if (step instanceof Program.Compute computed) {
      return computed
          .bounds()
          .apply(Lists.transform(computed.code().operands(), operand -> bounds[operand]));
    }
    return new LongBounds(0, 1);
  }

  /** All that the source depends on, which costs far less to list than the source does to write. */
  private List<Object> shape(List<InputForm> forms) {
    List<Object> shape =
        new ArrayList<>(List.of(forms, body.before(), body.forEachRow(), body.after()));
    for (int register : registers) {
      Program.Step step = program.step(register);
      shape.add(register);
      shape.add(
          step instanceof Program.Compute computed
              ? computed.code()
              : step instanceof Program.Constant ? "constant" : step);
    }
    return shape;
  }

  private String source(List<InputForm> forms) {
    StringBuilder before = new StringBuilder();
    StringBuilder steps = new StringBuilder();
    for (int at = 0; at < forms.size(); at++) {
      before.append(forms.get(at).declarations(at));
    }
    for (int register : registers) {
      Program.Step step = program.step(register);
      String code = "number" + register;
      if (step instanceof Program.Compute computed) {
        code = computed.code().text();
      } else if (step instanceof Program.LoadNull load) {
        int at = inputs.indexOf(load.input());
        code = forms.get(at).isNull(at);
      } else {
        before.append("long %s = numbers[%s];\n".formatted(code, register));
        if (step instanceof Program.Load load) {
          int at = inputs.indexOf(load.input());
          code = forms.get(at).value(at, code);
        }
      }
      steps
          .append("long ")
          .append(Register.nameOf(register))
          .append(" = ")
          .append(code)
          .append(";\n");
    }
    return """
        public long run(int size, Object[] inputs, long[] numbers, Object[] outputs) {
        %s%s
        for (int row = 0; row < size; row++) {
        %s%s
        }
        %s
        }"""
        .formatted(before, body.before(), steps, body.forEachRow(), body.after());
  }
}
