package dev.repairscope.examples.failures;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An HTTP server on loopback that sends raw text, so that it can also break the protocol. */
final class Server implements AutoCloseable {
  static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  /** The connection is closed without a word. */
  static final String DROP = "";

  /** The connection stays open and silent until the client gives up. */
  static final String HANG = "hang";

  static final String CUT_BODY =
      "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: 90\r\n\r\n[{\"id\":1},{\"id\"";
  static final String CUT_CHUNK =
      "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nTransfer-Encoding: chunked\r\n\r\n5a\r\n[{\"id\":1},{\"id\"";

  private final ServerSocket listener = new ServerSocket(0, 50, LOOPBACK);

  Server(String reply) throws IOException {
    this(body -> reply);
  }

  /** Answers each request by its body. */
  Server(UnaryOperator<String> replies) throws IOException {
    inBackground(
        () -> {
          while (true) {
            Socket connection = listener.accept();
            inBackground(() -> serve(connection, replies));
          }
        });
  }

  static String reply(int status, String body, String... headers) {
    return "HTTP/1.1 "
        + status
        + " Status\r\nConnection: close\r\nContent-Type: application/json\r\n"
        + Stream.of(headers).map(header -> header + "\r\n").collect(Collectors.joining())
        + "Content-Length: "
        + body.length()
        + "\r\n\r\n"
        + body;
  }

  /** Holds a port without listening on it, so that connections to it are refused. */
  static Socket closedPort() throws IOException {
    Socket held = new Socket();
    held.bind(new InetSocketAddress(LOOPBACK, 0));
    return held;
  }

  URI uri() {
    return uri(listener.getLocalPort());
  }

  static URI uri(int port) {
    return URI.create("http://127.0.0.1:" + port);
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }

  private static Void serve(Socket connection, UnaryOperator<String> replies) throws IOException {
    try (connection) {
      BufferedReader in =
          new BufferedReader(new InputStreamReader(connection.getInputStream(), ISO_8859_1));
      int length = 0;
      for (String line = in.readLine(); line != null && !line.isEmpty(); line = in.readLine()) {
        if (line.toLowerCase(Locale.ROOT).startsWith("content-length:")) {
          length = Integer.parseInt(line.substring(line.indexOf(':') + 1).strip());
        }
      }
      StringBuilder body = new StringBuilder();
      while (body.length() < length) {
        body.append((char) in.read());
      }
      String reply = replies.apply(body.toString());
      if (reply.equals(HANG)) {
        in.transferTo(Writer.nullWriter());
      } else {
        connection.getOutputStream().write(reply.getBytes(ISO_8859_1));
      }
      return null;
    }
  }

  /** The work ends with an exception once its socket is closed, which the task swallows. */
  private static void inBackground(Callable<Void> work) {
    Thread thread = new Thread(new FutureTask<>(work));
    thread.setDaemon(true);
    thread.start();
  }
}
