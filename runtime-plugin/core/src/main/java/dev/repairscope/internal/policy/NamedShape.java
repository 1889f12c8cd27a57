package dev.repairscope.internal.policy;

import dev.repairscope.internal.policy.YamlNode.Entry;
import dev.repairscope.internal.policy.YamlNode.Mapping;
import dev.repairscope.internal.policy.YamlNode.Scalar;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Blocks under names that the user chooses, such as tools. A block's place is its name's. */
public record NamedShape(Shape<String> names, SectionShape block)
    implements Shape<Map<String, Section>> {

  static final int MAX_NAMES = 5_000;

  @Override
  public Map<String, Section> read(YamlNode node, String path) {
    if (!(node instanceof Mapping mapping)) {
      throw node.place()
          .error(path + " is " + node.describe() + "; allowed: \"name: {key: value}\" lines");
    }
    if (mapping.entries().size() > MAX_NAMES) {
      throw node.place().error(path + " is over the limit of " + MAX_NAMES + " entries");
    }
    Map<String, Section> blocks = new LinkedHashMap<>();
    for (Entry entry : mapping.entries()) {
      String name = names.read(new Scalar(entry.key(), false, entry.place()), "a name in " + path);
      Section section = block.read(entry.value(), path + "." + name);
      Section first = blocks.put(name, new Section(section.settings(), entry.place()));
      if (first != null) {
        throw entry.place().error(YamlReader.repeated(name, first.place()));
      }
    }
    return Collections.unmodifiableMap(blocks);
  }

  @Override
  public Object write(Map<String, Section> blocks) {
    Map<String, Object> written = new LinkedHashMap<>();
    blocks.forEach((name, section) -> written.put(name, block.write(section)));
    return written;
  }

  @Override
  public Map<String, Section> merge(Map<String, Section> inherited, Map<String, Section> own) {
    Map<String, Section> merged = new LinkedHashMap<>(inherited);
    own.forEach((name, section) -> merged.merge(name, section, Section::overlaid));
    return Collections.unmodifiableMap(merged);
  }

  @Override
  public boolean mayBeBlank() {
    return true;
  }
}
