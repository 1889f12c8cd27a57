package dev.repairscope.internal.permit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the things that a call names, by the policy's {@code resource} or by its arguments' names.
 */
final class Resources {
  private static final Set<String> FOLDERS = Names.setOf("folder dir directory directorie dirname");
  private static final Set<String> OTHERS =
      Names.setOf("path pathname file filename filepath uri url");
  private static final Set<String> NAMING = Names.setOf("name id");
  private static final Set<String> MAKING = Names.setOf("create make ensure new");
  private static final Set<String> JOINING = Names.setOf("and or then from");

  private Resources() {}

  /** As they were written. */
  static Set<String> namedBy(Call call) {
    return namedBy(call.tool(), call.arguments());
  }

  static Set<String> namedBy(Tool tool, JsonNode arguments) {
    List<String> declared = tool.policy().scope().resource();
    Stream<Leaf> leaves;
    if (declared == null) {
      leaves = Leaf.allIn(arguments).stream().filter(leaf -> soundsLikeOne(leaf.name()));
    } else if (tool.lostNames().stream().anyMatch(declared::contains)) {
      // Any argument could be the one that the policy meant.
      leaves = Leaf.allIn(arguments).stream();
    } else {
      leaves =
          declared.stream()
              .flatMap(path -> DottedPaths.valuesAt(path, arguments).stream())
              .flatMap(value -> Leaf.allIn(value).stream());
    }
    return leaves
        .filter(leaf -> !leaf.value().isBoolean())
        .map(Leaf::text)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private static boolean soundsLikeOne(String argument) {
    List<String> words = Names.words(argument);
    int last =
        words.size() - (words.size() > 1 && NAMING.contains(Names.lastWord(argument)) ? 2 : 1);
    return last >= 0 && (FOLDERS.contains(words.get(last)) || OTHERS.contains(words.get(last)));
  }

  /** Of the tools that a repair may call, only such a one may be given a parent folder. */
  static boolean makesFolders(Tool tool) {
    List<String> words = Names.words(tool.name());
    int size = words.size();
    return !Names.hasAny(tool.name(), JOINING)
        && (words.contains("mkdir")
            || words.contains("makedir")
            || (size > 1
                && MAKING.contains(words.get(size - 2))
                && FOLDERS.contains(words.get(size - 1))));
  }
}
