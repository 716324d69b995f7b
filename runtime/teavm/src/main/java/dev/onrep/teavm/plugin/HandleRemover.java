package dev.onrep.teavm.plugin;

import dev.onrep.spi.PrivateMembers;
import dev.onrep.spi.ReplicationTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.FieldReference;
import org.teavm.model.Instruction;
import org.teavm.model.MethodDescriptor;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.Program;
import org.teavm.model.ValueType;
import org.teavm.model.Variable;
import org.teavm.model.instructions.ClassConstantInstruction;
import org.teavm.model.instructions.GetFieldInstruction;
import org.teavm.model.instructions.InvocationType;
import org.teavm.model.instructions.InvokeInstruction;
import org.teavm.model.instructions.NullConstantInstruction;
import org.teavm.model.instructions.PutFieldInstruction;
import org.teavm.model.instructions.StringConstantInstruction;

/**
 * Turns a table's calls on method handles into plain uses of the members, which TeaVM allows however private they are. A table makes
 * each handle in its static initializer, from constants: the owner, a name, and the member's types.
 */
final class HandleRemover implements ClassHolderTransformer {

    private record Member(String owner, String name, List<ValueType> types) {}

    private static final String HANDLE = "java.lang.invoke.MethodHandle";
    private static final String ACCESS = PrivateMembers.Access.class.getName();

    private static final Set<String> MAKERS = Set.of("java.lang.invoke.MethodHandles", PrivateMembers.class.getName());

    @Override
    public void transformClass(ClassHolder table, ClassHolderTransformerContext context) {
        MethodHolder initializer = table.getMethod(new MethodDescriptor("<clinit>", void.class));
        if (initializer != null && ReplicationTable.class.getName().equals(table.getParent())) {
            Map<FieldReference, Member> members = takeHandles(initializer.getProgram());
            table.getMethods().stream()
                    .filter(MethodHolder::hasProgram)
                    .forEach(method -> useDirectly(method.getProgram(), members));
        }
    }

    private static Map<FieldReference, Member> takeHandles(Program initializer) {
        Map<FieldReference, Member> members = new HashMap<>();
        List<ValueType> types = new ArrayList<>();
        String name = "";

        for (Instruction step : instructions(initializer)) {
            if (step instanceof ClassConstantInstruction constant) {
                types.add(constant.getConstant());
            } else if (step instanceof GetFieldInstruction read
                    && read.getField().getFieldName().equals("TYPE")) {
                types.add(primitiveOf(read.getField().getClassName()));
            } else if (step instanceof StringConstantInstruction constant) {
                name = constant.getConstant();
            } else if (step instanceof InvokeInstruction call
                    && MAKERS.contains(call.getMethod().getClassName())) {
                drop(call);
            } else if (step instanceof PutFieldInstruction write) {
                if (write.getFieldType().isObject(HANDLE)
                        || write.getFieldType().isObject(ACCESS)) {
                    members.put(
                            write.getField(),
                            new Member(
                                    ((ValueType.Object) types.get(0)).getClassName(),
                                    name,
                                    List.copyOf(types.subList(1, types.size()))));
                }
                types.clear();
            }
        }
        return members;
    }

    private static void drop(InvokeInstruction call) {
        NullConstantInstruction nothing = new NullConstantInstruction();
        nothing.setReceiver(call.getReceiver());
        call.replace(nothing);
    }

    private static ValueType primitiveOf(String box) {
        return switch (box.substring("java.lang.".length())) {
            case "Boolean" -> ValueType.BOOLEAN;
            case "Byte" -> ValueType.BYTE;
            case "Short" -> ValueType.SHORT;
            case "Character" -> ValueType.CHARACTER;
            case "Integer" -> ValueType.INTEGER;
            case "Long" -> ValueType.LONG;
            case "Float" -> ValueType.FLOAT;
            case "Double" -> ValueType.DOUBLE;
            default -> ValueType.VOID;
        };
    }

    /** No call on a handle lies within the arguments of another, unless it is in a method of its own, so each is on the handle read last. */
    private static void useDirectly(Program program, Map<FieldReference, Member> members) {
        Member latest = null;
        String kind = "";
        for (Instruction step : instructions(program)) {
            if (step instanceof GetFieldInstruction read) {
                latest = members.getOrDefault(read.getField(), latest);
            } else if (step instanceof InvokeInstruction call
                    && call.getMethod().getClassName().equals(ACCESS)) {
                kind = call.getMethod().getName();
                drop(call);
            } else if (latest != null
                    && step instanceof InvokeInstruction call
                    && call.getMethod().getClassName().equals(HANDLE)) {
                call.replace(direct(call, latest, kind));
                kind = "";
            }
        }
    }

    private static Instruction direct(InvokeInstruction call, Member member, String kind) {
        List<? extends Variable> arguments = call.getArguments();
        FieldReference field = new FieldReference(member.owner(), member.name());
        if (kind.equals("getter")) {
            GetFieldInstruction read = new GetFieldInstruction();
            read.setField(field);
            read.setFieldType(member.types().get(0));
            read.setInstance(arguments.get(0));
            read.setReceiver(call.getReceiver());
            return read;
        } else if (kind.equals("setter")) {
            PutFieldInstruction write = new PutFieldInstruction();
            write.setField(field);
            write.setFieldType(member.types().get(0));
            write.setInstance(arguments.get(0));
            write.setValue(arguments.get(1));
            return write;
        }
        // A handle's result comes before its parameters, and TeaVM's after them.
        List<ValueType> signature = new ArrayList<>(member.types());
        Collections.rotate(signature, -1);
        InvokeInstruction plain = new InvokeInstruction();
        plain.setType(InvocationType.VIRTUAL);
        plain.setMethod(new MethodReference(member.owner(), member.name(), signature.toArray(ValueType[]::new)));
        plain.setInstance(arguments.get(0));
        plain.setArguments(arguments.subList(1, arguments.size()).toArray(Variable[]::new));
        plain.setReceiver(call.getReceiver());
        return plain;
    }

    private static List<Instruction> instructions(Program program) {
        List<Instruction> all = new ArrayList<>();
        program.getBasicBlocks().forEach(block -> block.forEach(all::add));
        return all;
    }
}
