package dev.repairscope.cli.log;

import dev.repairscope.internal.text.TextFiles;
import dev.repairscope.internal.tree.TraceEncoder;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file's text for a parser, as a whole or a line at a time, in constant memory. It may be gzipped
 * and in any encoding that {@link TextFiles} knows.
 */
final class LogText extends Reader {
  private static final int WINDOW = 1 << 20;
  private static final Charset WINDOWS = Charset.forName("windows-1252");

  private final InputStream in;
  private final ByteBuffer bytes = ByteBuffer.allocate(1 << 16).flip();
  private final CharBuffer chars = CharBuffer.allocate(WINDOW).flip();
  private final CharsetDecoder decoder;
  private @Nullable IOException failure;
  private boolean ended;
  private boolean byLine;
  private long line = 1;
  private long recordLength;

  LogText(InputStream raw) throws IOException {
    PushbackInputStream peeking = new PushbackInputStream(raw, 2);
    byte[] magic = peeking.readNBytes(2);
    peeking.unread(magic);
    boolean gzip = Arrays.equals(magic, new byte[] {0x1f, (byte) 0x8b});
    in = gzip ? new GZIPInputStream(peeking, 1 << 16) : peeking;
    while (bytes.remaining() < 4 && !ended) {
      readBytes();
    }
    decoder =
        TextFiles.charsetOf(Arrays.copyOf(bytes.array(), Math.min(4, bytes.limit()))).newDecoder();
    fill();
    skipMarks();
  }

  /** The start of the text, before anything is read. */
  String opening() {
    return chars.toString();
  }

  boolean endsWithinOpening() {
    return ended && !bytes.hasRemaining();
  }

  /** From now on each line ends the text, until {@link #nextLine}. */
  void stopAtLineEnds() {
    byLine = true;
  }

  long line() {
    return line;
  }

  /** Passes what is left of this line, and returns whether the line had an end. */
  boolean nextLine() {
    while (fill()) {
      char c = chars.get();
      if (c == '\r' && fill() && chars.get(chars.position()) == '\n') {
        c = chars.get();
      }
      if (c == '\n' || c == '\r') {
        line++;
        skipMarks();
        return true;
      }
    }
    return false;
  }

  /** Starts counting towards {@link TraceEncoder#LONGEST_RECORD} again. */
  void beginRecord() {
    recordLength = 0;
  }

  /** What ended the text early, such as a gzip stream that was cut off. */
  Optional<IOException> failure() {
    return Optional.ofNullable(failure);
  }

  @Override
  public int read(char[] into, int offset, int length) {
    // The slack is for what a parser reads ahead.
    if (recordLength > TraceEncoder.LONGEST_RECORD + 10_000) {
      throw new BadRecord(
          "this record is past the limit of 24 million characters; put one conversation on a line");
    }
    int count = fill() ? Math.min(length, chars.remaining()) : 0;
    char[] text = chars.array();
    for (int i = 0, at = chars.position(); i < count; i++, at++) {
      if (byLine && (text[at] == '\n' || text[at] == '\r')) {
        count = i;
      } else if (text[at] == '\u001A') {
        text[at] = ' ';
      }
    }
    chars.get(into, offset, count);
    recordLength += count;
    return count == 0 ? -1 : count;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  /** Files that were joined have a byte-order mark where each began. */
  private void skipMarks() {
    while (fill() && chars.get(chars.position()) == '\uFEFF') {
      chars.get();
    }
  }

  private boolean fill() {
    if (chars.hasRemaining()) {
      return true;
    }
    chars.clear();
    while (chars.remaining() > 1 && (!ended || bytes.hasRemaining())) {
      if (decoder.decode(bytes, chars, ended).isError() && chars.hasRemaining()) {
        chars.put(new String(new byte[] {bytes.get()}, WINDOWS));
      } else if (!ended) {
        readBytes();
      }
    }
    return chars.flip().hasRemaining();
  }

  private void readBytes() {
    bytes.compact();
    try {
      int count = in.read(bytes.array(), bytes.position(), bytes.remaining());
      ended = count < 0;
      bytes.position(bytes.position() + Math.max(count, 0));
    } catch (IOException e) {
      failure = e;
      ended = true;
    }
    bytes.flip();
  }
}
