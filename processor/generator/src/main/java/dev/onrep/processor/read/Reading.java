package dev.onrep.processor.read;

import dev.onrep.processor.model.ActorClass;
import dev.onrep.processor.model.CallSignature;
import dev.onrep.processor.model.Declaration;
import java.util.List;
import java.util.Optional;

/**
 * The outcome of reading one class.
 *
 * @param signatures the well-formed calls that it declares, known even while the methods behind them are missing
 * @param actor the whole model, if there are no reports
 */
public record Reading(
        Declaration declaration, List<CallSignature> signatures, Optional<ActorClass> actor, List<Report> reports) {}
