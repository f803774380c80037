package dev.sluice.history;

import dev.sluice.testkit.Scratch;

class EmbeddedHistoryTest extends HistoryContract {

    @Override
    HistorySettings newDatabase() {
        return Rig.embedded(Scratch.directory("history").resolve("my data"));
    }
}
