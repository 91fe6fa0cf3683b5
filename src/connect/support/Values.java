
// Added for an audit: what stands in place of a literal in this run. Each value in the file is ended by a zero.
class TaquinValues {
    static String get(int number) {
        try {
            return new String(java.nio.file.Files.readAllBytes(java.nio.file.Paths.get("taquin-values")), "UTF-8").split("\0", -1)[number];
        } catch (java.io.IOException error) {
            throw new IllegalStateException(error);
        }
    }
}
