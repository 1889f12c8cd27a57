package dev.repairscope;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** Holds the direction of imports. */
class ArchitectureTest {
  private static final JavaClasses CORE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.repairscope");

  @Test
  void policyTreeAndRegionKnowNothingOfLangChain4j() {
    noClasses()
        .that()
        .resideInAnyPackage("..policy", "..run", "..tree", "..region", "..arguments", "..text")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.langchain4j..")
        .check(CORE);
  }

  @Test
  void onlyTheSeamTouchesWhatLangChain4jMarksInternal() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..internal.langchain4j")
        .should()
        .dependOnClassesThat()
        .areAnnotatedWith("dev.langchain4j.Internal")
        .check(CORE);
  }

  @Test
  void internalPackagesFormNoCycle() {
    slices().matching("dev.repairscope.internal.(*)").should().beFreeOfCycles().check(CORE);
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
}
