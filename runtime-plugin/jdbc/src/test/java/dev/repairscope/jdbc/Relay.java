package dev.repairscope.jdbc;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * Stands between a client and the test server, so that the server can go down for one test alone.
 */
final class Relay implements AutoCloseable {
  private final ServerSocket door = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final List<Socket> sockets = new ArrayList<>();
  private final PGSimpleDataSource source = new PGSimpleDataSource();
  private boolean up = true;

  Relay(String url) throws IOException {
    source.setUrl(url);
    String host = source.getServerNames()[0];
    int port = source.getPortNumbers()[0];
    source.setServerNames(new String[] {door.getInetAddress().getHostName()});
    source.setPortNumbers(new int[] {door.getLocalPort()});
    inBackground(
        () -> {
          while (true) {
            connect(door.accept(), host, port);
          }
        });
  }

  DataSource dataSource() {
    return source;
  }

  /** Going down cuts the open connections too. */
  synchronized void setUp(boolean up) throws IOException {
    this.up = up;
    for (Socket socket : sockets) {
      socket.close();
    }
    sockets.clear();
  }

  private synchronized void connect(Socket client, String host, int port) throws IOException {
    if (!up) {
      client.close();
      return;
    }
    Socket server = new Socket(InetAddress.getAllByName(host)[0], port);
    sockets.addAll(List.of(client, server));
    inBackground(() -> client.getInputStream().transferTo(server.getOutputStream()));
    inBackground(() -> server.getInputStream().transferTo(client.getOutputStream()));
  }

  /** The work ends with an exception when its socket is closed, which the future keeps. */
  private static void inBackground(Callable<?> work) {
    new Thread(new FutureTask<>(work)).start();
  }

  @Override
  public void close() throws IOException {
    door.close();
    setUp(false);
  }
}
