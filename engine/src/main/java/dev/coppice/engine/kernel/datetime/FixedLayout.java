package dev.coppice.engine.kernel.datetime;

import static dev.coppice.storage.core.vector.LittleEndian.HIGH_BITS;

import dev.coppice.engine.kernel.datetime.DateMask.Element;
import dev.coppice.engine.kernel.datetime.DateMask.Field;
import dev.coppice.engine.kernel.datetime.DateMask.Fixed;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.LittleEndian;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the texts that are just as a mask of plain numbers would write them, by the places of their
 * digits. Any other text, and any that is no date, is left to a lenient reader.
 */
final class FixedLayout {
  static final long UNREAD = Long.MIN_VALUE;

  private static final List<MaskField> FIELDS =
      List.of(
          MaskField.YYYY, MaskField.MM, MaskField.DD, MaskField.HH24, MaskField.MI, MaskField.SS);

  private final int length;

  /** Where each of the fields starts; -1 if the mask lacks it. */
  private final int[] places;

  /** By words: the text with zeros for digits. */
  private final long[] models;

  /** By words: what sets a byte's high bit if it is further from the model than it may be. */
  private final long[] margins;

  private FixedLayout(String model, int[] places) {
    this.places = places;
    length = model.length();
    models = new long[(length + 7) / Long.BYTES];
    margins = new long[models.length];
    for (int at = 0; at < length; at++) {
      int shift = Byte.SIZE * (at % Long.BYTES);
      models[at / Long.BYTES] |= (long) model.charAt(at) << shift;
      margins[at / Long.BYTES] |= (model.charAt(at) == '0' ? 0x7FL - 9 : 0x7FL) << shift;
    }
  }

  /** Null if the mask has other fields, or quoted text that is not of letters. */
  static @Nullable FixedLayout of(DateMask mask) {
    StringBuilder model = new StringBuilder();
    int[] places = new int[FIELDS.size()];
    Arrays.fill(places, -1);
    for (Element element : mask.elements) {
      if (element instanceof Field field && FIELDS.contains(field.field()) && !field.exact()) {
        places[FIELDS.indexOf(field.field())] = model.length();
        model.append("0".repeat(field.width()));
      } else if (element instanceof Fixed fixed
          && (!fixed.exact() || fixed.text().toString().matches("[A-Za-z]+"))) {
        model.append(fixed.text());
      } else {
        return null;
      }
    }
    return places[0] < 0 ? null : new FixedLayout(model.toString(), places);
  }

  /** The timestamp, or {@link #UNREAD}. */
  long read(Utf8 text) {
    byte[] bytes = text.bytes();
    int from = text.from();
    if (text.byteCount() != length || !fits(bytes, from)) {
      return UNREAD;
    }
    int year = 100 * pair(bytes, from, places[0], 0) + pair(bytes, from, places[0] + 2, 0);
    int month = pair(bytes, from, places[1], 1);
    int day = pair(bytes, from, places[2], 1);
    int hour = pair(bytes, from, places[3], 0);
    int minute = pair(bytes, from, places[4], 0);
    int second = pair(bytes, from, places[5], 0);
    if (!Days.exists(year, month, day) || hour > 23 || minute > 59 || second > 59) {
      return UNREAD;
    }
    return Days.of(year, month, day) * Values.MICROS_PER_DAY
        + ((hour * 60L + minute) * 60 + second) * Values.MICROS_PER_SECOND;
  }

  private boolean fits(byte[] bytes, int from) {
    long strays = 0;
    for (int word = 0; word < models.length; word++) {
      int beyond = Math.max(0, Long.BYTES * (word + 1) - length);
      long distances = LittleEndian.getPadded(bytes, from + Long.BYTES * word) ^ models[word];
      strays |= ((distances + margins[word]) | distances) << (Byte.SIZE * beyond);
    }
    return (strays & HIGH_BITS) == 0;
  }

  private static int pair(byte[] bytes, int from, int place, int absent) {
    return place < 0 ? absent : 10 * bytes[from + place] + bytes[from + place + 1] - 11 * '0';
  }
}
