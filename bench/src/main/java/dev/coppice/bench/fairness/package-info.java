/** How statements that run at once share the workers, and how soon one stops. */
@NullMarked
package dev.coppice.bench.fairness;

import org.jspecify.annotations.NullMarked;
