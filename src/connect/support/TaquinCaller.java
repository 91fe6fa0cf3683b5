// Calls a Java solver's method for an audit: TaquinCaller PACKAGE CELLS 'Class.method([BOARD], [GOAL])'
// Arguments are made by their types. It prints what the call returns if that is an answer, and otherwise what it prints.

import java.io.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.regex.*;

public class TaquinCaller {
    static final Pattern PARENT = Pattern.compile("(?i)parent|prev|father"), GOAL = Pattern.compile("(?i)goal|target");
    static final Deque<int[]> boards = new ArrayDeque<>();
    static int cells;

    /** The next board as a value of this type, or null if the type cannot hold one. */
    static Object make(Class<?> type, int depth) throws Exception {
        if (boards.isEmpty()) return null;
        int side = (int) Math.round(Math.sqrt(cells));
        if (type == int[].class) return boards.pop();
        if (type == String.class) return Arrays.toString(boards.pop()).replaceAll("\\D", "");
        if (type == int[][].class) {
            int[] tiles = boards.pop();
            int[][] rows = new int[side][];
            for (int row = 0; row < side; row++) rows[row] = Arrays.copyOfRange(tiles, row * side, (row + 1) * side);
            return rows;
        }
        boolean isOwn = type.getClassLoader() != null && !type.isArray();
        return isOwn && depth > 0 ? construct(type, depth - 1, 1) : null;
    }

    /** Null unless every parameter takes a board: a wrong guess at a limit or a weight would be our fault. */
    static Object[] arguments(Class<?>[] types, int depth) throws Exception {
        List<int[]> before = new ArrayList<>(boards);
        Object[] values = new Object[types.length];
        for (int at = 0; at < types.length; at++) {
            if ((values[at] = make(types[at], depth)) != null) continue;
            boards.clear();
            boards.addAll(before);
            return null;
        }
        return values;
    }

    static Object construct(Class<?> type, int depth, int leastParameters) throws Exception {
        Constructor<?>[] all = type.getDeclaredConstructors();
        Arrays.sort(all, Comparator.comparing((Constructor<?> one) -> -one.getParameterCount()).thenComparing(Constructor::toString));
        for (Constructor<?> constructor : all) {
            Object[] values = constructor.getParameterCount() < leastParameters ? null : arguments(constructor.getParameterTypes(), depth);
            if (values == null) continue;
            constructor.setAccessible(true);
            return constructor.newInstance(values);
        }
        return null;
    }

    /** The items of an array or collection, or else the fields of one of the solver's objects that `wanted` names. */
    static List<Object> parts(Object value, java.util.function.Predicate<String> wanted) throws Exception {
        List<Object> parts = new ArrayList<>();
        if (value instanceof Iterable) for (Object item : (Iterable<?>) value) parts.add(item);
        else if (value != null && value.getClass().isArray()) for (int at = 0; at < Array.getLength(value); at++) parts.add(Array.get(value, at));
        else if (value != null && value.getClass().getClassLoader() != null) for (Field field : value.getClass().getDeclaredFields()) {
            field.setAccessible(true);
            if (!Modifier.isStatic(field.getModifiers()) && wanted.test(field.getName())) parts.add(field.get(value));
        }
        return parts;
    }

    /** The board that a value is or holds, on one line. */
    static String boardIn(Object value, int depth) throws Exception {
        List<Object> parts = parts(value, name -> !PARENT.matcher(name).find() && !GOAL.matcher(name).find());
        String text = value instanceof String ? String.join(" ", ((String) value).split("")) : Arrays.deepToString(parts.toArray());
        List<String> tiles = Arrays.asList(text.replaceAll("[\\[\\],]", " ").trim().split(" +"));
        if (tiles.size() == cells && new HashSet<>(tiles).size() == cells && tiles.stream().allMatch(tile -> tile.matches("\\d+"))) return String.join(" ", tiles);
        for (Object part : depth > 0 ? parts : Collections.emptyList()) {
            String board = boardIn(part, depth - 1);
            if (board != null) return board;
        }
        return null;
    }

    /** The boards, moves or length that a value is, one a line. */
    static List<String> answerIn(Object value) throws Exception {
        LinkedList<String> lines = new LinkedList<>();
        if (value instanceof Iterable || value.getClass().isArray()) {
            for (Object item : parts(value, name -> false)) lines.add(Optional.ofNullable(boardIn(item, 2)).orElse(String.valueOf(item)));
        } else if (value instanceof Number || value instanceof CharSequence) {
            lines.add(value.toString());
        } else {
            // A root may be its own parent.
            Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
            while (value != null && boardIn(value, 2) != null && seen.add(value)) {
                lines.addFirst(boardIn(value, 2));
                value = parts(value, name -> PARENT.matcher(name).find()).stream().filter(Objects::nonNull).findFirst().orElse(null);
            }
        }
        return lines;
    }

    public static void main(String[] words) throws Throwable {
        cells = Integer.parseInt(words[1]);
        String[] names = words[2].split("[.(]");
        for (Matcher list = Pattern.compile("\\[([^\\]]*)").matcher(words[2]); list.find(); )
            boards.add(Arrays.stream(list.group(1).split("\\D+")).mapToInt(Integer::parseInt).toArray());
        Class<?> type = Class.forName(words[0] + names[0]);
        Method[] methods = type.getDeclaredMethods();
        Arrays.sort(methods, Comparator.comparing(Method::toString));
        PrintStream out = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true));
        for (Method method : methods) try {
            Object[] values = method.getName().equals(names[1]) ? arguments(method.getParameterTypes(), 2) : null;
            if (values == null) continue;
            Object owner = Modifier.isStatic(method.getModifiers()) ? type : construct(type, 2, 0);
            if (owner == null || !boards.isEmpty()) break;
            method.setAccessible(true);
            Object value = method.invoke(owner, values);
            List<String> answer = value == null ? Collections.emptyList() : answerIn(value);
            out.println(!answer.isEmpty() ? String.join("\n", answer) : printed.size() > 0 ? printed : value == null ? "unsolvable" : value);
            System.exit(0);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
        throw new IllegalArgumentException(names[1] + " takes other arguments than these boards");
    }
}
