package dev.repairscope.workflow;

import dev.langchain4j.agent.tool.Tool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Files in memory, with a log of every write. */
final class Disk {
  final Map<String, String> files = new HashMap<>();
  final List<String> writes = new ArrayList<>();

  @Tool
  String readFile(String path) {
    return Optional.ofNullable(files.get(path))
        .orElseThrow(() -> new IllegalStateException("No such file: " + path));
  }

  @Tool
  String writeFile(String path, String content) {
    files.put(path, content);
    writes.add(path);
    return "written";
  }

  @Tool
  String appendFile(String path, String content) {
    return writeFile(path, readFile(path) + content);
  }
}
