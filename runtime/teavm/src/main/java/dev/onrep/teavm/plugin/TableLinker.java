package dev.onrep.teavm.plugin;

import dev.onrep.internal.platform.Reflection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.MethodHolder;
import org.teavm.model.ValueType;
import org.teavm.model.emit.ProgramEmitter;
import org.teavm.model.emit.StringChooseEmitter;
import org.teavm.model.emit.ValueEmitter;

/** Replaces the runtime's reflection by a choice among the classes that were found, and their tables. */
final class TableLinker implements ClassHolderTransformer {
    private final List<String> classes;

    TableLinker(List<String> classes) {
        this.classes = classes;
    }

    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        if (!type.getName().equals(Reflection.class.getName())) {
            return;
        }
        for (MethodHolder method : type.getMethods()) {
            switch (method.getName()) {
                case "newTable" -> {
                    ProgramEmitter body = ProgramEmitter.create(method, context.getHierarchy());
                    choose(body, classes.stream().map(Reflection::tableName).distinct(), body::construct);
                }
                case "classNamed" -> {
                    ProgramEmitter body = ProgramEmitter.create(method, context.getHierarchy());
                    choose(body, classes.stream(), name -> body.constant(ValueType.object(name)));
                }
                // Calling a hook that a class does not declare is safe.
                case "mayDeclare" ->
                    ProgramEmitter.create(method, context.getHierarchy())
                            .constant(1)
                            .returnValue();
                default -> {}
            }
        }
    }

    private static void choose(ProgramEmitter body, Stream<String> names, Function<String, ValueEmitter> result) {
        ValueEmitter asked = body.var(1, String.class);
        StringChooseEmitter choice = body.stringChoice(asked);
        names.forEach(name -> choice.option(name, () -> result.apply(name).returnValue()));
        choice.otherwise(
                () -> body.construct(ClassNotFoundException.class, asked).raise());
    }
}
