package app.mien.build;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Gives picocli's Java 5 class files the stack maps of later formats, and changes nothing else. The
 * JDK's ahead-of-time cache omits classes without them, which costs every command over 0.1 s of
 * processor time.
 */
public final class ClassFileUpgrader {
  private ClassFileUpgrader() {}

  /** The one argument is the build's copy of the jar, which must be on the class path too. */
  public static void main(String[] args) throws IOException {
    var hierarchy =
        ClassHierarchyResolver.ofResourceParsing(ClassFileUpgrader.class.getClassLoader());
    ClassFile format =
        ClassFile.of(
            ClassFile.StackMapsOption.GENERATE_STACK_MAPS,
            ClassFile.ClassHierarchyResolverOption.of(hierarchy));
    ClassTransform newVersion =
        (builder, part) ->
            builder.with(
                part instanceof ClassFileVersion
                    ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0)
                    : part);
    // Code that is copied instruction by instruction gets its stack maps worked out.
    ClassTransform upgrade =
        newVersion.andThen(ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL));
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(args[0]));
        Stream<Path> entries = Files.walk(jar.getPath("/"))) {
      for (Path entry : entries.filter(path -> path.toString().endsWith(".class")).toList()) {
        ClassModel old = format.parse(entry);
        if (old.majorVersion() < ClassFile.JAVA_6_VERSION) {
          Files.write(entry, format.transformClass(old, upgrade));
        }
      }
    }
  }
}
