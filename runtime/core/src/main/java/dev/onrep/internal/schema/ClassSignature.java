package dev.onrep.internal.schema;

import static dev.onrep.internal.platform.Platform.toFixedList;

import dev.onrep.annotations.Condition;
import dev.onrep.spi.Rpc;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Codec;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A class's name, those of the components that are built with it, and all that decides how its members travel, which
 * the server states once to each client.
 */
public record ClassSignature(String className, List<String> componentNames, List<Member> members) {
    /** One field or RPC. */
    public record Member(String name, String description) {}

    static ClassSignature of(WireLayout layout) {
        List<Member> members = new ArrayList<>();
        layout.declaredFields()
                .forEach(field -> members.add(new Member(field.label(), describe(field, layout.protocol))));
        layout.methods()
                .forEach(method ->
                        members.add(new Member(method.label() + "()", describe(method.rpc(), layout.protocol))));
        return new ClassSignature(
                layout.layout.actorClass().getName(),
                layout.components().stream().map(Class::getName).collect(toFixedList()),
                members);
    }

    private static String describe(Field field, int protocol) {
        Condition condition = field.property().condition();
        return field.type().at(protocol).describe()
                + (condition == Condition.NONE ? "" : ", " + condition)
                + (field.isGuarded() ? ", visibleIf" : "");
    }

    private static String describe(Rpc rpc, int protocol) {
        String kind = (rpc.isInput()
                        ? "input "
                        : rpc.isPredicted() ? "predicted " : rpc.isReliable() ? "reliable " : "unreliable ")
                + (rpc.isRewinding() ? "rewinding " : "")
                + (rpc.isBackground() ? "background " : "")
                + rpc.kind().name().toLowerCase(Locale.ROOT);
        return rpc.parameters().stream()
                .map(type -> type.at(protocol).describe())
                .collect(Collectors.joining(", ", kind + " call (", ")" + resultOf(rpc, protocol)));
    }

    private static String resultOf(Rpc rpc, int protocol) {
        Codec<?> result = rpc.result();
        return !rpc.isAnswered()
                ? ""
                : " returning "
                        + (result == null ? "nothing" : result.at(protocol).describe());
    }

    public static ClassSignature read(BitReader in) {
        String className = in.readString();
        List<String> componentNames = new ArrayList<>();
        for (int left = in.readVar(ClassLayout.MOST_COMPONENTS, "the number of components"); left > 0; left--) {
            componentNames.add(in.readString());
        }
        List<Member> members = new ArrayList<>();
        for (int left = in.readCount(16); left > 0; left--) {
            members.add(new Member(in.readString(), in.readString()));
        }
        return new ClassSignature(className, componentNames, members);
    }

    public void write(BitWriter out) {
        out.writeString(className);
        out.writeVar(componentNames.size());
        componentNames.forEach(out::writeString);
        out.writeVar(members.size());
        for (Member member : members) {
            out.writeString(member.name());
            out.writeString(member.description());
        }
    }

    /** {@return in words, the first member in which the client's class differs from this one, the server's} */
    public Optional<String> differenceFrom(ClassSignature client) {
        for (Member member : members) {
            if (!client.members.contains(member)) {
                return Optional.of(client.members.stream()
                        .filter(other -> other.name().equals(member.name()))
                        .map(other -> member.name() + " is [" + member.description() + "] on the server but ["
                                + other.description() + "] on the client")
                        .findFirst()
                        .orElseGet(() -> onlyOnServer(member, client)));
            }
        }
        Optional<String> extra = client.members.stream()
                .filter(member -> !members.contains(member))
                .map(member -> member.name() + " is only on the client")
                .findFirst();
        return extra.isPresent() || members.equals(client.members) ? extra : Optional.of("its parents differ");
    }

    /** Also names a member that only the client has, since the two together usually mean a rename. */
    private String onlyOnServer(Member member, ClassSignature client) {
        return member.name() + " is only on the server"
                + client.members.stream()
                        .map(Member::name)
                        .filter(name ->
                                members.stream().noneMatch(own -> own.name().equals(name)))
                        .findFirst()
                        .map(name -> ", and " + name + " is only on the client")
                        .orElse("");
    }
}
