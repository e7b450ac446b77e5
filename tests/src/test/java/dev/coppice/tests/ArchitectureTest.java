package dev.coppice.tests;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.coppice.engine.jdbc.LocatedConnection;
import dev.coppice.engine.jdbc.WatchedStatement;
import dev.coppice.planner.parse.Script;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.RandomAccessFile;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The shape of the code: which module and package may know which. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.coppice");

  @Test
  void modulesDependInOneDirection() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("storage")
        .definedBy("dev.coppice.storage..")
        .layer("planner")
        .definedBy("dev.coppice.planner..")
        .layer("engine")
        .definedBy("dev.coppice.engine..")
        .layer("cli")
        .definedBy("dev.coppice.cli..")
        .layer("bench")
        .definedBy("dev.coppice.bench..")
        .whereLayer("storage")
        .mayNotAccessAnyLayer()
        .whereLayer("planner")
        .mayOnlyAccessLayers("storage")
        .whereLayer("engine")
        .mayOnlyAccessLayers("planner", "storage")
        .whereLayer("cli")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("bench")
        .mayNotAccessAnyLayer()
        .check(PRODUCT);
  }

  @Test
  void theShellUsesJdbcAndTheScriptSplitterAlone() {
    noClasses()
        .that()
        .resideInAPackage("dev.coppice.cli..")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage(
                    "dev.coppice.engine..", "dev.coppice.planner..", "dev.coppice.storage..")
                .and(
                    not(
                        belongToAnyOf(
                            Script.class, WatchedStatement.class, LocatedConnection.class))))
        .check(PRODUCT);
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.coppice.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void calciteStaysInItsPackage() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.coppice.planner.calcite..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.calcite..")
        .check(PRODUCT);
  }

  @Test
  void antlrStaysWhereParseTreesAreRead() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.coppice.planner.parse..", "dev.coppice.planner.calcite.build")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.antlr..")
        .check(PRODUCT);
  }

  @Test
  void aPackageCanBeTakenInAtAGlance() {
    assertThat(topLevelClasses().collect(groupingBy(JavaClass::getPackageName, counting())))
        .allSatisfy((name, count) -> assertThat(count).as(name).isLessThanOrEqualTo(25));
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(topLevelClasses().map(JavaClass::getSimpleName).filter(name -> !name.equals("Main")))
        .doesNotHaveDuplicates();
  }

  private static Stream<JavaClass> topLevelClasses() {
    return PRODUCT.stream()
        .filter(each -> each.isTopLevelClass() && !each.getSimpleName().equals("package-info"));
  }

  @Test
  void nothingRunsThroughCalcitesEnumerables() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching("org\\.apache\\.calcite\\.(.*[Ee]numera(ble|tor).*|interpreter\\..*)")
        .check(PRODUCT);
  }

  @Test
  void storageReachesFilesThroughOnePackage() {
    noClasses()
        .that()
        .resideInAPackage("dev.coppice.storage..")
        .and()
        .resideOutsideOfPackage("dev.coppice.storage.file..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(
            Files.class,
            File.class,
            FileChannel.class,
            AsynchronousFileChannel.class,
            RandomAccessFile.class,
            FileInputStream.class,
            FileOutputStream.class)
        .check(PRODUCT);
  }

  @Test
  void theDriverNeverTouchesTheStandardStreams() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.coppice.cli..", "dev.coppice.bench..")
        .should(ACCESS_STANDARD_STREAMS)
        .check(PRODUCT);
  }
}
