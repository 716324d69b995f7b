package dev.onrep.processor;

import com.google.auto.service.AutoService;
import dev.onrep.processor.read.ActorReader;
import dev.onrep.processor.read.Problem;
import dev.onrep.processor.read.Reading;
import dev.onrep.processor.read.Report;
import dev.onrep.processor.read.UnresolvedException;
import dev.onrep.processor.write.SourceFile;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.FilerException;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Generates the replication table, routing subclass and RPC interface of each {@code @NetClass}. Every file comes from one
 * class and what that class refers to, so incremental builds can treat each actor alone.
 */
@AutoService(Processor.class)
public final class ReplicationProcessor extends AbstractProcessor {
    /** Elements do not outlive their round, so a class that waits is remembered by name. */
    private record Waiting(@Nullable String module, String name, UnresolvedException cause) {}

    private final Set<String> compiledNow = new HashSet<>();
    private final List<Waiting> waiting = new ArrayList<>();

    /** Called by the compiler. */
    public ReplicationProcessor() {}

    @Override
    public Set<String> getSupportedAnnotationTypes() {
        return Set.of("dev.onrep.annotations.*");
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    @SuppressWarnings("DoNotClaimAnnotations") // Unclaimed, they would fail a build with -Xlint:all -Werror.
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        if (round.processingOver()) {
            // An error ends processing early, and what a class waits for might still have come.
            if (!round.errorRaised()) {
                waiting.forEach(entry -> show(entry.cause().reportOn(find(entry))));
            }
            return true;
        }
        List<TypeElement> classes = new ArrayList<>();
        waiting.forEach(entry -> classes.add(find(entry)));
        waiting.clear();
        classes.addAll(ActorReader.candidates(annotations, round));
        classes.forEach(type -> compiledNow.add(nameOf(type)));

        ActorReader reader = new ActorReader(processingEnv, type -> compiledNow.contains(nameOf(type)));
        for (TypeElement type : classes) {
            try {
                generate(type, reader.read(type));
            } catch (UnresolvedException e) {
                ModuleElement module = processingEnv.getElementUtils().getModuleOf(type);
                waiting.add(new Waiting(
                        module == null ? null : module.getQualifiedName().toString(), nameOf(type), e));
            }
        }
        return true;
    }

    private void generate(TypeElement type, Reading reading) {
        reading.reports().forEach(this::show);
        List<SourceFile> files =
                new ArrayList<>(reading.actor().map(SourceFile::of).orElse(List.of()));
        if (!reading.signatures().isEmpty()) {
            files.add(SourceFile.rpcInterface(reading.declaration(), reading.signatures()));
        }
        for (SourceFile file : files) {
            String name = file.name().canonicalName();
            try (Writer out =
                    processingEnv.getFiler().createSourceFile(name, type).openWriter()) {
                out.write(file.text());
            } catch (FilerException e) {
                show(Problem.NAME_COLLISION.at(type, name, nameOf(type)));
                return;
            } catch (IOException e) {
                show(Problem.CANNOT_WRITE.at(type, name, e));
                return;
            }
        }
    }

    private TypeElement find(Waiting entry) {
        Elements elements = processingEnv.getElementUtils();
        return entry.module() == null
                ? elements.getTypeElement(entry.name())
                : elements.getTypeElement(elements.getModuleElement(entry.module()), entry.name());
    }

    private void show(Report report) {
        processingEnv.getMessager().printMessage(Diagnostic.Kind.ERROR, report.message(), report.element());
    }

    private static String nameOf(TypeElement type) {
        return type.getQualifiedName().toString();
    }
}
