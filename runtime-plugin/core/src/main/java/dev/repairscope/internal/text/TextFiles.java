package dev.repairscope.internal.text;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * Reads text as people save it: UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or else
 * Windows-1252, with any line ending. The text comes back with no mark and with {@code \n} alone.
 *
 * <p>An {@link IOException} from here has a message for users that leaves the file's name to the
 * caller, such as "no such file".
 */
public final class TextFiles {
  private TextFiles() {}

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
    return decode(bytes);
  }

  /** Decodes the bytes of a whole file. */
  public static String decode(byte[] bytes) throws IOException {
    Charset charset = charsetOf(bytes);
    String text;
    try {
      text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      if (!charset.equals(UTF_8) || startsWith(bytes, 0xEF, 0xBB, 0xBF)) {
        throw new IOException("the file is not valid " + charset + "; save it as UTF-8", e);
      }
      text = new String(bytes, Charset.forName("windows-1252"));
    }
    if (text.indexOf('\0') >= 0) {
      throw new IOException("this is not a text file; save it as UTF-8");
    }
    return clean(text);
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

  /** Without a mark, the zero bytes of an ASCII first character give the encoding away. */
  public static Charset charsetOf(byte[] bytes) {
    if (startsWith(bytes, 0, 0)) {
      return Charset.forName("UTF-32BE");
    }
    if (bytes.length >= 4 && bytes[2] == 0 && bytes[3] == 0) {
      return Charset.forName("UTF-32LE");
    }
    if (startsWith(bytes, 0xFE, 0xFF) || startsWith(bytes, 0)) {
      return UTF_16BE;
    }
    if (startsWith(bytes, 0xFF, 0xFE) || (bytes.length >= 2 && bytes[1] == 0)) {
      return UTF_16LE;
    }
    return UTF_8;
  }

  private static boolean startsWith(byte[] bytes, int... prefix) {
    for (int i = 0; i < prefix.length; i++) {
      if (i >= bytes.length || Byte.toUnsignedInt(bytes[i]) != prefix[i]) {
        return false;
      }
    }
    return true;
  }
}
