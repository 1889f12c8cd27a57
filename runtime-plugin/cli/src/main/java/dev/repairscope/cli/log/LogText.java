package dev.repairscope.cli.log;

import dev.repairscope.internal.text.TextFiles;
import dev.repairscope.internal.tree.TraceEncoder;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file's text for a parser, as a whole or a line at a time, in constant memory. It may be
 * gzipped.
 */
final class LogText extends Reader {
  private static final int WINDOW = 1 << 20;

  private final Reader in;
  private final CharBuffer chars = CharBuffer.allocate(WINDOW).flip();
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
    in =
        TextFiles.reader(
            new OneReadAtATime(gzip ? new GZIPInputStream(peeking, 1 << 16) : peeking));
    fill();
    skipMarks();
  }

  /** The start of the text, before anything is read. */
  String opening() {
    return chars.toString();
  }

  boolean endsWithinOpening() {
    return ended;
  }

  /** From now on each line ends the text, until {@link #nextLine}. */
  void stopAtLineEnds() {
    byLine = true;
  }

  long line() {
    return line;
  }

  /** What is left of this line, without its end. */
  String restOfLine() {
    StringBuilder rest = new StringBuilder();
    while (fill()) {
      int start = chars.position();
      int end = start;
      char[] text = chars.array();
      while (end < chars.limit() && text[end] != '\n' && text[end] != '\r') {
        end++;
      }
      rest.append(text, start, end - start);
      chars.position(end);
      if (rest.length() > TraceEncoder.LONGEST_RECORD) {
        throw tooLong();
      }
      if (chars.hasRemaining()) {
        break;
      }
    }
    return rest.toString();
  }

  static BadRecord tooLong() {
    return new BadRecord(
        "this record is past the limit of 24 million characters; put one conversation on a line");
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
      throw tooLong();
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
    try {
      while (chars.hasRemaining() && !ended) {
        ended = in.read(chars) < 0;
      }
    } catch (IOException e) {
      failure = e;
      ended = true;
    }
    return chars.flip().hasRemaining();
  }

  /**
   * Makes a reader hand over what it has decoded before it reads more bytes. Otherwise the error at
   * the end of a file that was cut off would take the last whole lines with it.
   */
  private static final class OneReadAtATime extends FilterInputStream {
    OneReadAtATime(InputStream in) {
      super(in);
    }

    @Override
    public int available() {
      return 0;
    }
  }
}
