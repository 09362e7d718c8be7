// What a call takes and gives, by its path. With a body it is a POST.

type Path = keyof Routes;
type Takes<P extends Path> = P extends Path
  ? Routes[P] extends { post: { takes: infer Body } }
    ? Body
    : never
  : never;
type Gives<P extends Path, Body = undefined> =
  Routes[P] extends Record<Body extends undefined ? "get" : "post", { gives: infer Answer }>
    ? Answer
    : unknown;

// The page's own words for parts of what it is sent.

type Point = { x: number; y: number };
type Named = { name: string; name_ja?: string };
type Recording = Omit<ReportedRecording, "report">;
type Eyes = Side | "truth";
type EventOf<Kind extends GameEvent["kind"]> = Extract<GameEvent, { kind: Kind }>;
type Fight = EventOf<"raid" | "surface_battle" | "bombardment" | "submarine_attack">;
