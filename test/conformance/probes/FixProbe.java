import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.reflect.*;
import java.math.BigDecimal;
import java.time.*;
import java.util.*;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.tuple.Tuple;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/**
 * Answers lines of the form "QUESTION class". "run" calls its static run(). "type" says whether any part goes to Kryo.
 * "full", "empty" and "holes" send an instance through its serializer: with values, null fields, or null elements.
 */
public class FixProbe {
    private static final List<Object> SAMPLES =
            List.of("text", 1, 2L, 3.5, 4.5f, (short) 5, (byte) 6, 'c', true, BigDecimal.TEN, Instant.ofEpochSecond(7),
                    LocalDate.of(2024, 2, 29), LocalTime.NOON, LocalDateTime.of(2024, 2, 29, 1, 2), new Date(8));

    public static void main(String[] args) throws Exception {
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = lines.readLine()) != null; ) {
            String[] words = line.split(" ");
            String answer;
            try {
                answer = answer(words[0], Class.forName(words[1]));
            } catch (Exception | StackOverflowError | ExceptionInInitializerError e) {
                answer = "throws " + (e instanceof InvocationTargetException ? e.getCause() : e);
            }
            System.out.println(line + "\t" + answer.replaceAll("\\s+", " "));
        }
        System.exit(0);
    }

    @SuppressWarnings("unchecked")
    private static String answer(String question, Class<?> type) throws Exception {
        if (question.equals("run")) {
            Method run = type.getDeclaredMethod("run");
            run.setAccessible(true);
            return String.valueOf(run.invoke(null));
        }
        TypeInformation<?> information = TypeInformation.of(type);
        if (question.equals("type")) {
            return information.toString().contains("GenericType") ? "kryo" : "native";
        }
        TypeSerializer<Object> serializer = (TypeSerializer<Object>) TypeProbe.serializerOf(information);
        Object value = instance(type, question);
        DataOutputSerializer bytes = new DataOutputSerializer(64);
        serializer.serialize(serializer.copy(value), bytes);
        String back = describe(serializer.deserialize(new DataInputDeserializer(bytes.getCopyOfBuffer())));
        return back.equals(describe(value)) ? "survives" : describe(value) + " became " + back;
    }

    private static List<Field> fieldsOf(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; owner != Object.class; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
                    field.setAccessible(true);
                    fields.add(field);
                }
            }
        }
        return fields;
    }

    private static Object instance(Class<?> type, String mode) throws Exception {
        List<Field> fields = fieldsOf(type);
        List<Object> values = new ArrayList<>();
        for (Field field : fields) {
            boolean isNull = mode.equals("empty") && !field.getType().isPrimitive();
            values.add(isNull ? null : sample(field.getGenericType(), mode));
        }
        if (type.isRecord()) {
            return type.getConstructor(fields.stream().map(Field::getType).toArray(Class[]::new)).newInstance(values.toArray());
        }
        Object instance = type.getConstructor().newInstance();
        for (int i = 0; i < fields.size(); i++) {
            fields.get(i).set(instance, values.get(i));
        }
        return instance;
    }

    private static Object sample(Type type, String mode) throws Exception {
        if (type instanceof TypeVariable) {
            return null;
        }
        Class<?> raw = (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
        Type[] arguments = type instanceof ParameterizedType generic ? generic.getActualTypeArguments() : null;
        if (Collection.class.isAssignableFrom(raw)) {
            Collection<Object> items = Set.class.isAssignableFrom(raw) ? new HashSet<>() : new ArrayList<>();
            items.add(mode.equals("holes") ? null : sample(arguments[0], mode));
            return items;
        }
        if (Map.class.isAssignableFrom(raw)) {
            Object value = mode.equals("holes") ? null : sample(arguments[1], mode);
            return new HashMap<>(Collections.singletonMap(sample(arguments[0], "full"), value));
        }
        if (Tuple.class.isAssignableFrom(raw)) {
            Tuple tuple = Tuple.newInstance(arguments.length);
            for (int i = 0; i < arguments.length; i++) {
                tuple.setField(sample(arguments[i], "full"), i);
            }
            return tuple;
        }
        if (raw.isArray()) {
            Object array = Array.newInstance(raw.getComponentType(), 2);
            Array.set(array, 0, sample(raw.getComponentType(), mode));
            return array;
        }
        if (raw.isEnum()) {
            return raw.getEnumConstants()[0];
        }
        Class<?> box = java.lang.invoke.MethodType.methodType(raw).wrap().returnType();
        Optional<Object> known = SAMPLES.stream().filter(box::isInstance).findFirst();
        return known.isPresent() ? known.get() : instance(raw, mode);
    }

    private static String describe(Object value) throws Exception {
        if (value == null || value instanceof Enum || SAMPLES.stream().anyMatch(it -> it.getClass().isInstance(value))) {
            return String.valueOf(value);
        }
        List<Object> parts = new ArrayList<>();
        if (value instanceof Collection<?> items) {
            parts.addAll(items);
        } else if (value instanceof Map<?, ?> map) {
            parts.addAll(map.keySet());
            parts.addAll(map.values());
        } else if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) {
                parts.add(Array.get(value, i));
            }
        } else {
            for (Field field : fieldsOf(value.getClass())) {
                parts.add(field.get(value));
            }
        }
        StringJoiner text = new StringJoiner(", ", value.getClass().getSimpleName() + "(", ")");
        for (Object part : parts) {
            text.add(describe(part));
        }
        return text.toString();
    }
}
