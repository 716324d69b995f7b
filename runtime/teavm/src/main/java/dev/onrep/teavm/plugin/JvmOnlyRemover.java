package dev.onrep.teavm.plugin;

import dev.onrep.internal.platform.JvmOnly;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.MethodHolder;
import org.teavm.model.ValueType;
import org.teavm.model.emit.ProgramEmitter;

/** Empties the runtime's methods that only a JVM can run, so that TeaVM does not look for what they call. */
final class JvmOnlyRemover implements ClassHolderTransformer {
    private static final String MARK = JvmOnly.class.getName();

    /** It only looks for stale builds, by reflection. */
    private static final String STALE_CHECK = "dev.onrep.wire.StaleCheck";

    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        boolean whole =
                type.getAnnotations().get(MARK) != null || type.getName().equals(STALE_CHECK);
        for (MethodHolder method : type.getMethods()) {
            if (method.hasProgram() && (whole || method.getAnnotations().get(MARK) != null)) {
                ProgramEmitter body = ProgramEmitter.create(method, context.getHierarchy());
                if (method.getResultType() instanceof ValueType.Void) {
                    body.exit();
                } else {
                    body.defaultValue(method.getResultType()).returnValue();
                }
            }
        }
    }
}
