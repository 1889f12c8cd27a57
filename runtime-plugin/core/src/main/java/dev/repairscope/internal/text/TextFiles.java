package dev.repairscope.internal.text;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * Reads text in UTF-8, or in UTF-16 if it starts with a byte-order mark. Other bytes are refused,
 * since a guess at their encoding could change a pattern or a name without anyone noticing.
 *
 * <p>An {@link IOException} from here has a message for users that leaves the file's name to the
 * caller, such as "no such file".
 */
public final class TextFiles {
  /** What users are told about bytes that are not such text. */
  public static final String NOT_UTF_8 = "this is not UTF-8 text; save it as UTF-8";

  private TextFiles() {}

  /** Decodes a stream. Reading throws a {@link CharacterCodingException} at a malformed byte. */
  public static Reader reader(InputStream in) {
    return new UnicodeReader(in);
  }

  /** Reads a file of at most {@code maxBytes}. */
  public static String read(Path file, int maxBytes) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException("this is a folder, not a file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return read(in, maxBytes);
    } catch (NoSuchFileException e) {
      throw new IOException("no such file", e);
    } catch (AccessDeniedException e) {
      throw new IOException("no permission to read this file", e);
    }
  }

  /** Reads a stream of at most {@code maxBytes}, and leaves it open. */
  public static String read(InputStream in, int maxBytes) throws IOException {
    byte[] bytes = in.readNBytes(maxBytes);
    if (in.read() >= 0) {
      throw new IOException("the file is larger than the limit of " + maxBytes + " bytes");
    }
    StringWriter text = new StringWriter();
    try {
      reader(new ByteArrayInputStream(bytes)).transferTo(text);
    } catch (CharacterCodingException e) {
      throw new IOException(NOT_UTF_8, e);
    }
    // Binary files and UTF-16 without its mark can be well-formed UTF-8, but they hold zeros.
    if (text.getBuffer().indexOf("\0") >= 0) {
      throw new IOException(NOT_UTF_8);
    }
    return clean(text.toString());
  }

  /** Drops byte-order marks and DOS's end-of-file mark, and ends each line with {@code \n}. */
  public static String clean(String text) {
    int start = 0;
    while (start < text.length() && text.charAt(start) == '\uFEFF') {
      start++;
    }
    int end = text.endsWith("\u001A") ? text.length() - 1 : text.length();
    return text.substring(start, end).replace("\r\n", "\n").replace('\r', '\n');
  }
}
