// Goes after a program with probes, and writes their records. The program's own classes may have any
// name, so those of the library are written in full.
class TwotoneTracer {
    // Set when the tracer is put in.
    static final int PROBES = 0, MAX_RUNS = 0, MAX_RECORDS = 0, MAX_ITEMS = 0, MAX_LENGTH = 0;

    static final int[] runs = new int[PROBES];
    static final java.lang.StringBuilder text = new java.lang.StringBuilder();
    static int records, fieldStart;
    static boolean isInGap;

    static boolean at(int probe) {
        return end(begin(probe));
    }

    static boolean begin(int probe) {
        // Reading a value may run the program's own code.
        if (text.length() > 0 || records > MAX_RECORDS) return false;
        if (runs[probe] == MAX_RUNS) {
            if (!isInGap) write("gap");
            isInGap = true;
            return false;
        }
        runs[probe]++;
        isInGap = false;
        text.append(probe);
        return true;
    }

    static boolean end(boolean hasBegun) {
        if (!hasBegun) return true;
        write(text.toString());
        text.setLength(0);
        if (++records > MAX_RECORDS) write("cut");
        return true;
    }

    static <T> T first(T result, boolean probed) {
        return result;
    }

    static boolean key(java.lang.Object key) {
        return value(key);
    }

    static boolean value(java.lang.Object value) {
        fieldStart = text.append('\037').length();
        try {
            put(value, 0);
        } catch (java.lang.ReflectiveOperationException | java.lang.RuntimeException unreadable) {
            text.setLength(fieldStart);
        }
        return true;
    }

    static void write(java.lang.String record) {
        byte[] bytes = "\036twotone".concat(record).concat("\035").getBytes(java.nio.charset.StandardCharsets.UTF_8);
        java.lang.System.err.write(bytes, 0, bytes.length);
    }

    /** Says whether there is room for this item of a container. */
    static boolean item(int index) {
        boolean fits = index < MAX_ITEMS && text.length() - fieldStart <= MAX_LENGTH;
        if (index > 0) text.append(fits ? ", " : ", ...");
        return fits;
    }

    static void put(java.lang.Object value, int objects) throws java.lang.ReflectiveOperationException {
        int index = 0;
        if (value != null && value.getClass().isArray()) {
            text.append('[');
            for (; index < java.lang.reflect.Array.getLength(value) && item(index); index++)
                put(java.lang.reflect.Array.get(value, index), objects);
            text.append(']');
        } else if (value == null || value instanceof java.lang.Number || value instanceof java.lang.Boolean
                || value instanceof java.lang.Enum || value instanceof java.util.BitSet) {
            text.append(value);
        } else if (value instanceof java.lang.Character) {
            text.append('\'').append(value).append('\'');
        } else if (value instanceof java.lang.CharSequence) {
            java.lang.CharSequence letters = (java.lang.CharSequence) value;
            text.append('"').append(letters, 0, java.lang.Math.min(letters.length(), MAX_LENGTH)).append('"');
        } else if (value instanceof java.util.Map.Entry) {
            put(((java.util.Map.Entry<?, ?>) value).getKey(), objects);
            text.append(": ");
            put(((java.util.Map.Entry<?, ?>) value).getValue(), objects);
        } else if (value instanceof java.util.Collection || value instanceof java.util.Map) {
            boolean isMap = value instanceof java.util.Map;
            text.append(isMap ? '{' : '[');
            for (java.lang.Object part : isMap ? ((java.util.Map<?, ?>) value).entrySet() : (java.util.Collection<?>) value) {
                if (!item(index++)) break;
                put(part, objects);
            }
            text.append(isMap ? '}' : ']');
        } else if (value.getClass().getClassLoader() == TwotoneTracer.class.getClassLoader()
                && !value.getClass().isSynthetic()) {
            putFields(value, objects);
        } else if (text.length() > fieldStart) {
            text.append('?');
        }
    }

    static void putFields(java.lang.Object object, int objects) throws java.lang.ReflectiveOperationException {
        int index = 0;
        text.append(objects < 2 ? "{" : "{...");
        for (java.lang.reflect.Field field : object.getClass().getDeclaredFields()) {
            if (field.isSynthetic() || java.lang.reflect.Modifier.isStatic(field.getModifiers())) continue;
            if (objects >= 2 || !item(index++)) break;
            field.setAccessible(true);
            text.append(field.getName()).append(": ");
            put(field.get(object), objects + 1);
        }
        text.append('}');
    }
}
