
// Added for an audit, which has no terminal: what stands in place of System.console().
class TaquinConsole {
    private static final java.io.BufferedReader INPUT = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));

    String readLine() {
        try {
            return INPUT.readLine();
        } catch (java.io.IOException error) {
            throw new java.io.IOError(error);
        }
    }
    String readLine(String prompt, Object... values) { return printf(prompt, values).readLine(); }
    TaquinConsole printf(String text, Object... values) { System.out.printf(text, values).flush(); return this; }
    TaquinConsole format(String text, Object... values) { return printf(text, values); }
    java.io.Reader reader() { return INPUT; }
    java.io.PrintWriter writer() { return new java.io.PrintWriter(System.out, true); }
    void flush() { System.out.flush(); }
}
