// Standing orders and notifications: see docs/http.md.

type Policy = "ask" | "alert" | "staff";
type Policies = Record<string, Policy>;
/** By marker id: hex numbers to make for. */
type Courses = Record<string, string[]>;
/** By marker id: where it will be after each turn. */
type Tracks = Record<string, Hex[]>;

interface Status {
  standing: {
    steps: Policies;
    plot: { courses: Courses; tracks: Tracks; first: number; until: number } | null;
    acting: boolean;
    why: string | null;
  } | null;
}

type Service = "mail" | "webhook";
type Address = { offered: boolean; address: string | null; confirmed: boolean; failing: boolean };
type Addresses = Record<Service, Address> & { prefixes: string[] };
