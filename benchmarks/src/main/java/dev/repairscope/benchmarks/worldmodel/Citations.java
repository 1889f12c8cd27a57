package dev.repairscope.benchmarks.worldmodel;

import static dev.repairscope.benchmarks.Table.format;

import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.graphs.Csv;
import dev.repairscope.internal.text.Texts;
import dev.repairscope.worldmodel.internal.graph.Graph;
import dev.repairscope.worldmodel.internal.graph.Sparse;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;

/**
 * A citation graph whose papers are to be classified.
 *
 * @param words each paper's words, with weights that add up to 1
 */
record Citations(Graph graph, Sparse words, List<Paper> papers, int classes) {
  private static final int MOST_CLASSES = 100;
  private static final int MOST_WORDS = 100_000;

  /** A paper. One with no label has -1. */
  record Paper(String name, int label, String split, List<Integer> words) {}

  static Citations read(Path nodes, Path edges) {
    List<Paper> papers =
        Csv.read(nodes, List.of("node", "label", "split", "words"), Citations::paper);
    Map<String, Integer> numbers = new HashMap<>();
    int vocabulary = papers.stream().flatMap(it -> it.words().stream()).reduce(0, Math::max) + 1;
    Sparse.Builder words = new Sparse.Builder(papers.size(), vocabulary);
    for (int i = 0; i < papers.size(); i++) {
      Paper paper = papers.get(i);
      numbers.put(paper.name(), i);
      for (int word : paper.words()) {
        words.set(i, word, 1.0 / paper.words().size());
      }
    }
    Graph.Builder graph = new Graph.Builder(papers.size());
    Csv.read(
            edges,
            List.of("src", "dst"),
            row -> List.of(number(row.name("src"), numbers), number(row.name("dst"), numbers)))
        .forEach(ends -> graph.link(ends.get(0), ends.get(1)));
    int classes = papers.stream().mapToInt(Paper::label).max().orElse(0) + 1;
    Citations citations = new Citations(graph.build(), words.build(), papers, classes);
    for (String split : List.of("train", "val", "test")) {
      if (citations.in(split).length == 0) {
        throw new BadInputException(nodes + ": no labelled node has the split " + split + ".");
      }
    }
    return citations;
  }

  /** The labelled papers of one split. */
  int[] in(String split) {
    return IntStream.range(0, papers.size())
        .filter(i -> papers.get(i).label() >= 0 && papers.get(i).split().equalsIgnoreCase(split))
        .toArray();
  }

  /** The share of a split whose highest score is that of their label. */
  double accuracy(DMatrixRMaj scores, String split) {
    return Arrays.stream(in(split))
        .mapToDouble(i -> choice(scores, i) == papers.get(i).label() ? 1 : 0)
        .average()
        .orElseThrow();
  }

  private int choice(DMatrixRMaj scores, int paper) {
    return IntStream.range(0, classes)
        .reduce(0, (a, b) -> scores.get(paper, b) > scores.get(paper, a) ? b : a);
  }

  private static Paper paper(Csv.Row row) {
    List<Integer> words =
        Pattern.compile("\\s+")
            .splitAsStream(row.text("words"))
            .filter(word -> !word.isEmpty())
            .map(word -> index("each word", word, 0, MOST_WORDS))
            .toList();
    int label = index("label", row.text("label"), -1, MOST_CLASSES);
    return new Paper(row.name("node"), label, row.text("split"), words);
  }

  private static int index(String what, String text, int least, int most) {
    int index = text.matches("-?[0-9]{1,9}") ? Integer.parseInt(text) : Integer.MAX_VALUE;
    if (index < least || index > most) {
      throw new BadInputException(
          format("%s must be from %d to %d, but is %s.", what, least, most, Texts.quote(text, 60)));
    }
    return index;
  }

  private static int number(String name, Map<String, Integer> numbers) {
    Integer number = numbers.get(name);
    if (number == null) {
      throw new BadInputException(Texts.quote(name, 60) + " is not in the file of nodes.");
    }
    return number;
  }
}
