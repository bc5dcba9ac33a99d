import java.lang.reflect.*;
import java.math.*;
import java.time.*;
import java.util.*;
import org.apache.avro.specific.SpecificRecord;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.TypeUtils;
import org.apache.flink.types.Either;
import org.apache.flink.types.Row;

/** Makes values of any type, and spells them out so that two versions of a class can be compared. */
final class Samples {
    /** Variants take each enum constant and each subclass in turn, and the last has null in every boxed field. */
    static final int VARIANTS = 7;

    static Object make(Type type, String path, int variant) throws Exception {
        Class<?> raw = ClassUtils.primitiveToWrapper(TypeUtils.getRawType(type, null));
        int n = 1000 + Math.floorMod((path + variant).hashCode() * 7919, 900_000);
        if (raw == Integer.class) return n;
        if (raw == Long.class) return n * 1_000_003L;
        if (raw == Double.class) return n + 0.25;
        if (raw == Boolean.class) return variant % 3 != 2;
        if (raw == String.class || raw == CharSequence.class) return "text " + n;
        if (raw == BigDecimal.class) return BigDecimal.valueOf(n, 2);
        if (raw == Instant.class) return Instant.ofEpochMilli(n);
        if (raw == LocalDate.class) return LocalDate.ofEpochDay(n);
        if (raw == LocalDateTime.class) return LocalDate.ofEpochDay(n).atTime(3, 4);
        if (raw == Row.class) return Row.of("text " + n, n);
        if (raw.isEnum()) return raw.getEnumConstants()[variant % raw.getEnumConstants().length];
        if (raw.isArray()) {
            Object array = Array.newInstance(raw.getComponentType(), 2);
            for (int i = 0; i < 2; i++) Array.set(array, i, make(TypeUtils.getArrayComponentType(type), path + i, variant));
            return array;
        }
        if (Collection.class.isAssignableFrom(raw)) {
            Object element = make(argument(type, 0), path, variant);
            return Set.class.isAssignableFrom(raw) ? new HashSet<>(List.of(element)) : new ArrayList<>(List.of(element, make(argument(type, 0), path + "+", variant)));
        }
        if (Map.class.isAssignableFrom(raw)) {
            return new HashMap<>(Map.of(make(argument(type, 0), path + "k", variant), make(argument(type, 1), path, variant)));
        }
        if (raw == Either.class) {
            Object side = make(argument(type, variant / 2 % 2), path, variant);
            return variant / 2 % 2 == 0 ? Either.Left(side) : Either.Right(side);
        }
        return makeObject(type, variant % 2 == 1 ? subclassOf(raw) : raw, path, variant);
    }

    private static Object makeObject(Type type, Class<?> raw, String path, int variant) throws Exception {
        List<Field> fields = fieldsOf(raw);
        Object[] values = new Object[fields.size()];
        for (int i = 0; i < values.length; i++) {
            Field field = fields.get(i);
            boolean isNull = variant == VARIANTS - 1 && ClassUtils.isPrimitiveWrapper(field.getType());
            values[i] = isNull ? null : make(typeOf(field, type), path + "." + field.getName(), variant);
        }
        if (raw.isRecord()) {
            return raw.getConstructor(fields.stream().map(Field::getType).toArray(Class[]::new)).newInstance(values);
        }
        Constructor<?> constructor = raw.getDeclaredConstructor();
        constructor.setAccessible(true);
        Object object = constructor.newInstance();
        for (int i = 0; i < values.length; i++) FieldUtils.writeField(fields.get(i), object, values[i], true);
        return object;
    }

    /** Adds one line for each part of the value. */
    static void spell(Object value, Type type, String path, Map<String, String> lines) throws Exception {
        if (value == null) {
            lines.put(path, "null");
        } else if (!ClassUtils.primitiveToWrapper(TypeUtils.getRawType(type, null)).isInstance(value)) {
            throw new ClassCastException(path + " holds a " + value.getClass().getName());
        } else if (value instanceof Number) {
            lines.put(path, new BigDecimal(value.toString()).stripTrailingZeros().toPlainString());
        } else if (value.getClass().isArray()) {
            lines.put(path, "size " + Array.getLength(value));
            for (int i = 0; i < Array.getLength(value); i++) {
                spell(Array.get(value, i), TypeUtils.getArrayComponentType(type), path + "[" + i + "]", lines);
            }
        } else if (value instanceof Collection<?> elements) {
            lines.put(path, "size " + elements.size());
            int index = 0;
            for (Object element : elements) spell(element, argument(type, 0), path + "[" + index++ + "]", lines);
        } else if (value instanceof Map<?, ?> map) {
            lines.put(path, "size " + map.size());
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                spell(entry.getKey(), argument(type, 0), path + "[key]", lines);
                spell(entry.getValue(), argument(type, 1), path + "[]", lines);
            }
        } else if (value instanceof Either<?, ?> either) {
            lines.put(path, either.isLeft() ? "left" : "right");
            spell(either.isLeft() ? either.left() : either.right(), argument(type, either.isLeft() ? 0 : 1), path + "[]", lines);
        } else if (value instanceof Enum || value instanceof CharSequence || value instanceof Row || value.getClass().getClassLoader() == null) {
            lines.put(path, value.toString());
        } else {
            lines.put(path, value.getClass().getName());
            for (Field field : fieldsOf(value.getClass())) {
                spell(FieldUtils.readField(field, value, true), typeOf(field, type), path + "." + nameOf(field, value), lines);
            }
        }
    }

    /** A part that is gone or empty is lost. Any other difference is a wrong value. */
    static String outcome(Map<String, String> written, Map<String, String> read) {
        for (Map.Entry<String, String> line : read.entrySet()) {
            String before = written.get(line.getKey());
            if (!line.getValue().equals(before) && !line.getValue().matches("null|0|false")) {
                return "breaks\t" + line.getKey() + " was " + before + " and is " + line.getValue().replaceAll("\\W", "?");
            }
        }
        return read.entrySet().containsAll(written.entrySet()) ? "restores" : "loses-data";
    }

    static Type argument(Type type, int index) {
        return ((ParameterizedType) type).getActualTypeArguments()[index];
    }

    /** An Avro field with an alias is the field that had that name. */
    private static String nameOf(Field field, Object owner) {
        Set<String> aliases = owner instanceof SpecificRecord record ? record.getSchema().getField(field.getName()).aliases() : Set.of();
        return aliases.isEmpty() ? field.getName() : aliases.iterator().next();
    }

    private static Type typeOf(Field field, Type owner) {
        boolean isGeneric = owner instanceof ParameterizedType && field.getGenericType() instanceof TypeVariable;
        return isGeneric ? TypeUtils.getTypeArguments((ParameterizedType) owner).get(field.getGenericType()) : field.getGenericType();
    }

    private static List<Field> fieldsOf(Class<?> type) {
        return FieldUtils.getAllFieldsList(type).stream()
                .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
                .toList();
    }

    private static Class<?> subclassOf(Class<?> type) {
        return Arrays.stream(type.getNestHost().getDeclaredClasses())
                .filter(member -> member.getSuperclass() == type)
                .findFirst()
                .orElse(type);
    }
}
