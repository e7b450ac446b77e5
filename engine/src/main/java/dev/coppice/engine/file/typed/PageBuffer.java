package dev.coppice.engine.file.typed;

/** The room in which one thread holds one column's pages, one after another. */
public final class PageBuffer {
  private byte[] bytes = new byte[0];

  /** At least so many bytes, which may hold anything. What it gave before is given up. */
  public byte[] take(long length) {
    if (length > bytes.length) {
      bytes = new byte[Math.toIntExact(length + Math.min(length / 8, 1 << 20))];
    }
    return bytes;
  }
}
