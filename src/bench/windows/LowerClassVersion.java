import java.lang.classfile.ClassFile;

/** Marks the classes in jars as those of an older Java. Arguments: that Java's version, then jars. */
void main(String[] args) throws IOException {
  int targetMajor = ClassFile.JAVA_8_VERSION + Integer.parseInt(args[0]) - 8;
  for (String jar : List.of(args).subList(1, args.length)) {
    try (FileSystem archive = FileSystems.newFileSystem(Path.of(jar));
        Stream<Path> entries = Files.walk(archive.getPath("/"))) {
      for (Path entry : entries.filter(path -> path.toString().endsWith(".class")).toList()) {
        ByteBuffer content = ByteBuffer.wrap(Files.readAllBytes(entry));
        if (content.getShort(6) > targetMajor) {
          Files.write(entry, content.putShort(6, (short) targetMajor).array());
        }
      }
    }
  }
}
