package dev.repairscope.examples.temporal;

import dev.langchain4j.agent.tool.Tool;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;

/** Stands in for a payment service and a carrier, neither of which drops a repeated request. */
class Shop {
  private final DataSource database;

  Shop(DataSource database) {
    this.database = database;
  }

  void createTable() throws SQLException {
    try (Connection connection = database.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE IF NOT EXISTS effects (kind TEXT, order_id TEXT)");
    }
  }

  @Tool("Charges the customer for an order")
  String charge(String orderId) throws SQLException {
    add("charge", orderId);
    return "charged";
  }

  @Tool("Ships an order")
  String ship(String orderId) throws SQLException {
    add("shipment", orderId);
    return "shipped";
  }

  @Tool("Looks for an order's charge")
  String findCharge(String orderId) throws SQLException {
    return count("charge", orderId) > 0 ? "found" : "none";
  }

  @Tool("Looks for an order's shipment")
  String findShipment(String orderId) throws SQLException {
    return count("shipment", orderId) > 0 ? "found" : "none";
  }

  void add(String kind, String orderId) throws SQLException {
    try (Connection connection = database.getConnection();
        PreparedStatement insert =
            connection.prepareStatement("INSERT INTO effects VALUES (?, ?)")) {
      insert.setString(1, kind);
      insert.setString(2, orderId);
      insert.execute();
    }
  }

  int count(String kind, String orderId) throws SQLException {
    try (Connection connection = database.getConnection();
        PreparedStatement select =
            connection.prepareStatement(
                "SELECT count(*) FROM effects WHERE kind = ? AND order_id = ?")) {
      select.setString(1, kind);
      select.setString(2, orderId);
      try (ResultSet rows = select.executeQuery()) {
        rows.next();
        return rows.getInt(1);
      }
    }
  }
}
