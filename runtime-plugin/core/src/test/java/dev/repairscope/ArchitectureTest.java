package dev.repairscope;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.repairscope.internal.effect.WriteLog;
import dev.repairscope.internal.engine.Allowance;
import dev.repairscope.internal.engine.Host;
import dev.repairscope.internal.permit.DeadSettings;
import dev.repairscope.internal.permit.Tiers;
import dev.repairscope.internal.policy.ToolPolicy;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Holds the layout of core: which package may use which, and who may act. */
class ArchitectureTest {
  private static final String INTERNAL = "dev.repairscope.internal.";
  private static final JavaClasses CORE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/repairscope/testing/"))
          .importPackages("dev.repairscope");

  /** Each package may use those before it, and no others. */
  private static final List<String> BOTTOM_UP =
      List.of(
          "text",
          "arguments",
          "region",
          "policy",
          "call",
          "failure",
          "tree",
          "telemetry",
          "effect",
          "permit",
          "engine",
          "langchain4j");

  @Test
  void everyInternalClassIsInAKnownPackage() {
    classes()
        .that()
        .resideInAPackage("..internal..")
        .should()
        .resideInAnyPackage(packages(BOTTOM_UP))
        .check(CORE);
  }

  @Test
  void importsPointDownwards() {
    for (int layer = 0; layer < BOTTOM_UP.size() - 1; layer++) {
      noClasses()
          .that()
          .resideInAPackage(INTERNAL + BOTTOM_UP.get(layer))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(BOTTOM_UP.subList(layer + 1, BOTTOM_UP.size())))
          .check(CORE);
    }
  }

  @Test
  void onlyTheFacadeAndOnePackageKnowLangChain4j() {
    noClasses()
        .that()
        .resideOutsideOfPackage(INTERNAL + "langchain4j")
        .and()
        .doNotBelongToAnyOf(RepairScope.class)
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.langchain4j..")
        .check(CORE);
  }

  @Test
  void thePermitAndTheRungsPerformNothing() {
    noClasses()
        .that()
        .resideInAPackage(INTERNAL + "permit")
        .or()
        .haveNameMatching(
            ".*\\.engine\\.(\\w*Rung|Ladder|Plan|Admission|Proposal|Rewrite|Repair|Obstacles)")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(
            Host.class,
            WriteLog.class,
            Approver.class,
            Clock.class,
            Sleeper.class,
            Allowance.class,
            CompletableFuture.class)
        .check(CORE);
  }

  @Test
  void onlyTiersAndWarningsReadMaxTier() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(Tiers.class, DeadSettings.class)
        .should()
        .callMethod(ToolPolicy.class, "maxTier")
        .check(CORE);
  }

  @Test
  void nothingInternalReachesBackThroughTheFrontDoor() {
    noClasses()
        .that()
        .resideInAPackage("..internal..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(RepairScope.class, Policy.class)
        .check(CORE);
  }

  private static String[] packages(List<String> names) {
    return names.stream().map(name -> INTERNAL + name).toArray(String[]::new);
  }
}
