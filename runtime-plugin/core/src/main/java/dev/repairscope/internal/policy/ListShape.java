package dev.repairscope.internal.policy;

import dev.repairscope.internal.policy.YamlNode.Scalar;
import dev.repairscope.internal.policy.YamlNode.Sequence;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * A list, or one item in its place. A list inside the list is spliced in, so that an alias can
 * stand beside other items.
 *
 * @param commas whether {@code a, b} without brackets or quotes is two items
 * @param adds whether the items join the inherited ones instead of replacing them
 */
public record ListShape<T>(Shape<T> item, boolean commas, boolean adds) implements Shape<List<T>> {

  static final int MAX_ITEMS = 1_000;

  /** A list that replaces the inherited one. */
  public static <T> ListShape<T> of(Shape<T> item) {
    return new ListShape<>(item, false, false);
  }

  /** A list of names, which hold no commas. */
  public static <T> ListShape<T> ofNames(Shape<T> item) {
    return new ListShape<>(item, true, false);
  }

  /** This list, where the items join the inherited ones. */
  public ListShape<T> addingUp() {
    return new ListShape<>(item, commas, true);
  }

  /** A list that adds to the inherited one. */
  public static <T> ListShape<T> growing(Shape<T> item) {
    return new ListShape<>(item, false, true);
  }

  @Override
  public List<T> read(YamlNode node, String path) {
    List<YamlNode> items = items(node).limit(MAX_ITEMS + 1).toList();
    if (items.size() > MAX_ITEMS) {
      throw node.place().error(path + " is over the limit of " + MAX_ITEMS + " items");
    }
    return items.stream().map(each -> item.read(each, path)).toList();
  }

  private Stream<YamlNode> items(YamlNode node) {
    if (node instanceof Sequence list) {
      return list.items().stream().flatMap(this::items);
    }
    if (commas && node instanceof Scalar names && names.plain()) {
      return Arrays.stream(names.text().split(",", -1))
          .map(name -> new Scalar(name.strip(), true, node.place()));
    }
    return Stream.of(node);
  }

  @Override
  public Object write(List<T> items) {
    return items.stream().map(item::write).toList();
  }

  @Override
  public List<T> merge(List<T> inherited, List<T> own) {
    return adds ? Stream.concat(inherited.stream(), own.stream()).distinct().toList() : own;
  }

  @Override
  public boolean mayBeBlank() {
    return true;
  }
}
