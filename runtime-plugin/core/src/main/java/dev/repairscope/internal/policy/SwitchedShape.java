package dev.repairscope.internal.policy;

import dev.repairscope.internal.policy.YamlNode.Scalar;
import dev.repairscope.internal.text.Spelling;
import java.util.List;
import java.util.Optional;

/** A block that is off until its key is given. "on" takes its defaults, and "off" lifts it. */
public record SwitchedShape(SectionShape block) implements Shape<Optional<Section>> {

  @Override
  public Optional<Section> read(YamlNode node, String path) {
    if (node instanceof Scalar word) {
      Optional<Boolean> on =
          Spelling.fold(word.text()).equals("none")
              ? Optional.of(false)
              : Shapes.truth(word.text());
      if (on.isPresent()) {
        return on.get() ? Optional.of(new Section(List.of(), node.place())) : Optional.empty();
      }
    }
    return Optional.of(block.read(node, path));
  }

  @Override
  public Object write(Optional<Section> value) {
    return value.map(block::write).orElse(false);
  }

  @Override
  public Optional<Section> merge(Optional<Section> inherited, Optional<Section> own) {
    return own.map(section -> inherited.map(base -> base.overlaid(section)).orElse(section));
  }
}
