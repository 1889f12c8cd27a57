package dev.repairscope;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/** One tool for each kind of parameter. Each notes the value that it got. */
final class TypedTools {
  enum Color {
    RED,
    DARK_BLUE
  }

  enum State {
    @JsonProperty("in-progress")
    STARTED,
    DONE
  }

  record Person(@JsonProperty("first_name") String firstName, @JsonAlias("years") Integer age) {}

  record Line(String sku, int count, BigDecimal price, Color color, State state, LocalDate due) {}

  @JsonIgnoreProperties(ignoreUnknown = true)
  record Job(String name, @JsonAlias("simulate") boolean dryRun) {}

  record Box<T>(T content) {}

  record Node(String name, Node next) {}

  record Code(String text) {
    @JsonCreator
    static Code of(String text) {
      return new Code(text);
    }
  }

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
  @JsonSubTypes({
    @JsonSubTypes.Type(value = Circle.class, name = "circle"),
    @JsonSubTypes.Type(
        value = Square.class,
        names = {"square", "box"})
  })
  interface Shape {}

  record Circle(double radius, Color color) implements Shape {}

  record Square(int side) implements Shape {}

  static class Owned {
    String tenant;
    int version;
  }

  static final class Order extends Owned {
    String name;

    @JsonAlias("sum")
    int amount;

    @Override
    public String toString() {
      return Arrays.asList(tenant, version, name, amount).toString();
    }
  }

  static final class Open {
    String name;
    private final Map<String, Object> rest = new TreeMap<>();

    @JsonAnySetter
    void put(String key, Object value) {
      rest.put(key, value);
    }

    @Override
    public String toString() {
      return name + rest;
    }
  }

  final List<String> got = new ArrayList<>();

  @Tool
  void text(String v) {
    note(v);
  }

  @Tool
  void whole(int v) {
    note(v);
  }

  @Tool
  void big(BigInteger v) {
    note(v);
  }

  @Tool
  void real(double v) {
    note(v);
  }

  @Tool
  void money(BigDecimal v) {
    note(v);
  }

  @Tool
  void flag(boolean v) {
    note(v);
  }

  @Tool
  void id(UUID v) {
    note(v);
  }

  @Tool
  void color(Color v) {
    note(v);
  }

  @Tool
  void anything(Object v) {
    note(v);
  }

  @Tool
  void things(List<Object> v) {
    note(v);
  }

  @Tool
  void words(@P(value = "words", required = false) List<String> v) {
    note(v);
  }

  @Tool
  void counts(List<Integer> v) {
    note(v);
  }

  @Tool
  void colors(Set<Color> v) {
    note(v);
  }

  @Tool
  void array(int[] v) {
    note(Arrays.toString(v));
  }

  @Tool
  void map(Map<String, Object> v) {
    note(v);
  }

  @Tool
  void tally(Map<String, Integer> v) {
    note(v);
  }

  @Tool
  void tree(JsonNode v) {
    note(v);
  }

  @Tool
  void maybe(Optional<Integer> v) {
    note(v);
  }

  @Tool
  void maybePerson(Optional<Person> v) {
    note(v);
  }

  @Tool
  void person(Person v) {
    note(v);
  }

  @Tool
  void people(List<Person> v) {
    note(v);
  }

  @Tool
  void line(Line v) {
    note(v);
  }

  @Tool
  void job(Job v) {
    note(v);
  }

  @Tool
  void box(Box<String> v) {
    note(v);
  }

  @Tool
  void boxes(Map<String, Box<Integer>> v) {
    note(v);
  }

  @Tool
  void node(Node v) {
    note(v);
  }

  @Tool
  void code(Code v) {
    note(v);
  }

  @Tool
  void shape(Shape v) {
    note(v);
  }

  @Tool
  void shapes(List<Shape> v) {
    note(v);
  }

  @Tool
  void order(Order v) {
    note(v);
  }

  @Tool
  void open(Open v) {
    note(v);
  }

  @Tool
  void date(LocalDate v) {
    note(v);
  }

  @Tool
  void time(LocalTime v) {
    note(v);
  }

  @Tool
  void moment(LocalDateTime v) {
    note(v);
  }

  @Tool
  void link(URI v) {
    note(v);
  }

  @Tool
  void findOrder(Order v) {
    note(v);
  }

  @Tool
  void findJob(Job v) {
    note(v);
  }

  @Tool
  void letter(char v) {
    note(v);
  }

  @Tool
  void reset() {
    note("reset");
  }

  private void note(Object value) {
    got.add(String.valueOf(value));
  }
}
