package dev.coppice.engine.expression;

import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is fixed for one run of a statement, but not in its plan.
 *
 * @param parameters the bound values, in the form that {@link Values} describes
 * @param now the clock, read once, in the JVM's zone
 */
public record Bindings(List<@Nullable Object> parameters, LocalDateTime now) {}
