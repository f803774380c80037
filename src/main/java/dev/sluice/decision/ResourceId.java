package dev.sluice.decision;

/** A scaled resource. The uid keeps a deleted resource apart from a later one of the same name. */
public record ResourceId(Kind kind, String namespace, String name, String uid) {

    /** The two kinds that Sluice scales. */
    public enum Kind {
        SCALED_OBJECT("ScaledObject", "scaledobjects"),
        SCALED_JOB("ScaledJob", "scaledjobs");

        private final String title;
        private final String plural;

        Kind(String title, String plural) {
            this.title = title;
            this.plural = plural;
        }

        public String title() {
            return title;
        }

        public String plural() {
            return plural;
        }
    }

    @Override
    public String toString() {
        return kind.title() + " " + namespace + "/" + name;
    }
}
