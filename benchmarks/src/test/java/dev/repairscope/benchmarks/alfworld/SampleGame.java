package dev.repairscope.benchmarks.alfworld;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A small kitchen in ALFWorld's file format. Both drawers are at one location. */
public final class SampleGame {
  static final String PROBLEM =
      """
      (define (problem sample) (:domain alfred)
        (:objects agent1 - agent  Egg - object
          Egg_bar_a Egg_bar_b Knife_bar_a Mug_bar_a DeskLamp_bar_a - object
          Drawer_bar_a Drawer_bar_b Microwave_bar_a Sink_bar_a_bar_SinkBasin - receptacle
          loc_bar_a loc_bar_b loc_bar_c loc_bar_d - location)
        (:init (atLocation agent1 loc_bar_d) ; a comment (with a bracket
          (receptacleType Drawer_bar_a DrawerType) (receptacleAtLocation Drawer_bar_a loc_bar_a)
          (receptacleType Drawer_bar_b DrawerType) (receptacleAtLocation Drawer_bar_b loc_bar_a)
          (receptacleType Microwave_bar_a MicrowaveType)
          (receptacleAtLocation Microwave_bar_a loc_bar_b)
          (receptacleType Sink_bar_a_bar_SinkBasin SinkBasinType)
          (receptacleAtLocation Sink_bar_a_bar_SinkBasin loc_bar_c)
          (openable Drawer_bar_a) (openable Drawer_bar_b) (openable Microwave_bar_a)
          (canContain DrawerType EggType) (canContain SinkBasinType KnifeType)
          (objectType Egg_bar_a EggType) (inReceptacle Egg_bar_a Sink_bar_a_bar_SinkBasin)
          (objectType Egg_bar_b EggType) (inReceptacle Egg_bar_b Sink_bar_a_bar_SinkBasin)
          (pickupable Egg_bar_a) (pickupable Egg_bar_b) (heatable Egg_bar_a) (heatable Egg_bar_b)
          (cleanable Egg_bar_b) (sliceable Egg_bar_b) (objectAtLocation Egg_bar_b loc_bar_c)
          (objectType Knife_bar_a KnifeType) (pickupable Knife_bar_a)
          (inReceptacle Knife_bar_a Sink_bar_a_bar_SinkBasin)
          (objectType Mug_bar_a MugType) (isReceptacleObject Mug_bar_a) (pickupable Mug_bar_a)
          (inReceptacle Mug_bar_a Drawer_bar_a)
          (objectType DeskLamp_bar_a DeskLampType) (toggleable DeskLamp_bar_a)
          (inReceptacle DeskLamp_bar_a Drawer_bar_a))
        (:goal (and (exists (?r - receptacle) (exists (?o - object)
          (and (objectType ?o EggType) (receptacleType ?r DrawerType) (isHot ?o)
            (inReceptacle ?o ?r)))))))
      """;

  private SampleGame() {}

  static String json(Grammar grammar, String problem, boolean solvable) throws IOException {
    String words = "\"Your task is to: put a hot egg in drawer.\" " + grammar.put("{o}", "{r}");
    return new ObjectMapper()
        .writeValueAsString(
            Map.of("grammar", words, "pddl_problem", problem, "solvable", solvable));
  }

  /** Writes the game into a trial's folder and returns its file. */
  public static Path write(Path trial, Grammar grammar) throws IOException {
    return write(trial, json(grammar, PROBLEM, true));
  }

  static Path write(Path trial, String content) throws IOException {
    return Files.writeString(Files.createDirectories(trial).resolve("game.tw-pddl"), content);
  }
}
