package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the declared name that an undeclared key can only have meant. */
final class Keys {
  /** What a parameter is called when its class was compiled without {@code -parameters}. */
  private static final Pattern POSITIONAL = Pattern.compile("arg\\d{1,3}");

  private static final Pattern NOT_A_WORD = Pattern.compile("[^\\p{L}\\p{N}]++");

  private Keys() {}

  /** The new name for each key of the object that has one. */
  static Map<String, String> renames(JsonNode object, Form form) {
    Map<String, List<String>> byStyle =
        form.properties().keySet().stream().collect(Collectors.groupingBy(NameFolding::fold));
    Map<String, String> renames = new HashMap<>();
    Map<String, JsonNode> claimed = new HashMap<>();
    Set<String> disputed = new HashSet<>();
    for (Map.Entry<String, JsonNode> member : object.properties()) {
      String key = member.getKey();
      if (form.properties().containsKey(key)) {
        continue;
      }
      List<String> matches = byStyle.get(NameFolding.fold(key));
      if (matches == null) {
        matches = positional(key, member.getValue(), object.size(), form);
      }
      if (matches.size() == 1 && mayTake(matches.get(0), object, form)) {
        String name = matches.get(0);
        renames.put(key, name);
        JsonNode rival = object.has(name) ? object.get(name) : claimed.get(name);
        claimed.put(name, member.getValue());
        if (rival != null && !ArgumentJson.same(rival, member.getValue())) {
          disputed.add(name);
        }
      }
    }
    renames.values().removeAll(disputed);
    return renames;
  }

  /** In an open object any key is legitimate, unless a required member is missing without it. */
  private static boolean mayTake(String name, JsonNode object, Form form) {
    return form.others() == null || (form.required().contains(name) && !object.has(name));
  }

  /** Matches by description, never by order or type: models do not keep the order. */
  private static List<String> positional(String key, JsonNode value, int keysSent, Form form) {
    boolean sole = keysSent == 1 && form.properties().size() == 1 && form.required().size() == 1;
    if (sole && key.equals("arg0")) {
      return form.required();
    }
    List<String> matches = new ArrayList<>();
    for (Map.Entry<String, ValueSchema> parameter : form.properties().entrySet()) {
      ValueSchema shape = parameter.getValue();
      if (POSITIONAL.matcher(parameter.getKey()).matches()
          && (value.isTextual() || shape.allows(JsonType.of(value)))) {
        Form only = shape.soleForm();
        String about = only == null ? "" : only.description();
        if (sole
            ? about.isEmpty() || mentions(about, key)
            : !about.isEmpty() && NameFolding.same(about, key)) {
          matches.add(parameter.getKey());
        }
      }
    }
    return matches;
  }

  /** Whether whole, consecutive words of the description spell the key. */
  private static boolean mentions(String description, String key) {
    String wanted = NameFolding.fold(key);
    List<String> words = NOT_A_WORD.splitAsStream(description).map(NameFolding::fold).toList();
    for (int first = 0; first < words.size(); first++) {
      int matched = 0;
      for (int i = first; i < words.size() && wanted.startsWith(words.get(i), matched); i++) {
        matched += words.get(i).length();
        if (matched == wanted.length()) {
          return matched > 0;
        }
      }
    }
    return false;
  }
}
