package dev.onrep.teavm.plugin;

import dev.onrep.internal.platform.Reflection;
import dev.onrep.spi.ReplicationTable;
import java.util.Set;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.MethodHolder;
import org.teavm.model.emit.ProgramEmitter;
import org.teavm.model.emit.StringChooseEmitter;

/** Replaces the runtime's reflection by a choice among the tables that were found. */
final class TableLinker implements ClassHolderTransformer {
    private final Set<String> tables;

    TableLinker(Set<String> tables) {
        this.tables = tables;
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
                    StringChooseEmitter choice = body.stringChoice(body.var(1, String.class));
                    tables.forEach(table ->
                            choice.option(table, () -> body.construct(table).returnValue()));
                    choice.otherwise(() -> body.construct(ClassNotFoundException.class, body.var(1, String.class))
                            .raise());
                }
                case "classNamed" -> {
                    ProgramEmitter body = ProgramEmitter.create(method, context.getHierarchy());
                    body.invoke(Actors.class, "named", Class.class, body.var(1, String.class))
                            .returnValue();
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

    /** Runs in the browser. */
    static final class Actors {
        private Actors() {}

        static Class<?> named(String name) throws ReflectiveOperationException {
            Object table = Reflection.newTable(Reflection.tableName(name), Actors.class.getClassLoader());
            Class<?> type = ((ReplicationTable<?>) table).actorClass();
            if (!type.getName().equals(name)) {
                throw new ClassNotFoundException(name);
            }
            return type;
        }
    }
}
