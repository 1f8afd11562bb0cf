//! One Lua state with the prelude and one cart loaded into it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use mlua::chunk::ChunkMode;
use mlua::{BString, FromLuaMulti, Function, IntoLuaMulti, LightUserData, Lua, Table};

use super::backend::{self, State, StateCopy};
use super::console::MENU_SLOTS;
use super::explain::{self, CART_CHUNK, Call, Explainer, PROMPT_CHUNK};
use super::natives::{self, Shared};
use super::system::{self, System};
use super::{CartError, Options, api};
use crate::cart::{Cart, Source, p8scii};
use crate::compiler::{self, Passes};
use crate::machine::{CYCLES_PER_TICK, SINES, memory};

const MEMORY_LIMIT: usize = 32 << 20;
/// A collection of all that takes too long for every frame, so the limit is applied once in so many
/// cycles. In between a cart may have twice as much.
const CYCLES_BETWEEN_VERDICTS: f64 = 16.0 * CYCLES_PER_TICK as f64;
/// Each collection only halves those of LuaJIT's stacks and buffers that have grown too large.
const MOST_COLLECTIONS: u32 = 16;
const LONGEST_STRING: usize = MEMORY_LIMIT / 2;
/// The allocator counts garbage too. This has room for that, and for making the longest string.
const ALLOCATOR_CAP: usize = 5 * MEMORY_LIMIT;

/// A cart is stopped between statements. Work that can be long also stops it itself, once the cart
/// owes a whole frame, as no statement need come between calls.
pub(super) const DEEP_DEBT: f64 = -2.0 * CYCLES_PER_TICK as f64;

/// The files in `prelude/`, which build.rs joins, and for LuaJIT compiles.
const PRELUDE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/prelude"));

/// Why the cart's code stopped running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pause {
    /// `_init` has returned.
    Ready,
    Flip,
    OutOfTime,
    /// Out of time inside `_draw`, with a picture that must not be shown yet.
    OutOfTimeDrawing,
    /// A menu action or a line from the prompt has returned.
    Returned,
    /// At a breakpoint.
    Stopped,
    Ended,
}

/// The prelude gives a pause as its place in this list.
const PAUSES: [(&str, Pause); 7] = [
    ("ready", Pause::Ready),
    ("flip", Pause::Flip),
    ("out_of_time", Pause::OutOfTime),
    ("out_of_time_drawing", Pause::OutOfTimeDrawing),
    ("returned", Pause::Returned),
    ("stopped", Pause::Stopped),
    ("ended", Pause::Ended),
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Slice {
    pub pause: Pause,
    /// Negative if the cart overspent.
    pub cycles_left: f64,
    /// How long the cart's frames are: 1 tick or 2.
    pub frame_ticks: u32,
}

pub(super) struct Vm {
    resume: Function,
    control: Table,
    /// After the handles into it, as fields are dropped in order.
    state: State,
    pub explainer: Rc<Explainer>,
    cycles_since_verdict: Cell<f64>,
    /// Lua points into this, so it is dropped last.
    hardware: Rc<Shared>,
}

pub(super) struct VmCopy {
    pub heap: StateCopy,
    cycles_since_verdict: f64,
}

impl From<mlua::Error> for CartError {
    fn from(error: mlua::Error) -> Self {
        match error {
            mlua::Error::MemoryError(_) => out_of_memory(),
            other => Self::without_place(format!(
                "the console failed: {}",
                crate::files::printable(&other.to_string())
            )),
        }
    }
}

fn out_of_memory() -> CartError {
    CartError::without_place(format!("out of memory: a cart may use {} MiB", MEMORY_LIMIT >> 20))
}

impl Vm {
    pub fn new(
        cart: &Rc<Cart>,
        system: &Rc<RefCell<System>>,
        hardware: &Rc<Shared>,
        options: Options,
    ) -> Result<Self, CartError> {
        let start = |has_probes| Self::start(cart, system, hardware, options, has_probes);
        // Probes can take a function past one of LuaJIT's limits.
        let is_debugged = options.is_debugged && !cfg!(target_os = "emscripten");
        if is_debugged { start(true).or_else(|_| start(false)) } else { start(false) }
    }

    fn start(
        cart: &Rc<Cart>,
        system: &Rc<RefCell<System>>,
        hardware: &Rc<Shared>,
        options: Options,
        has_probes: bool,
    ) -> Result<Self, CartError> {
        let compile = if has_probes { compiler::compile_with_probes } else { compiler::compile };
        let compiled = compile(&cart.code.text, &api::Library, options.passes)
            .map_err(|error| explain::syntax_error(&cart.code, &error))?;
        let explainer = Rc::new(Explainer { cart: cart.clone(), map: compiled.map });
        let new_state = if options.is_copyable { State::copyable } else { State::new };
        let state = new_state(ALLOCATOR_CAP)?;
        let lua = state.lua();
        let boundary = boundary(lua, hardware, &explainer)?;
        let system = system::bindings(lua, system, hardware)?;
        let control: Table = lua.load(PRELUDE).set_name("=prelude").call((&boundary, &system))?;
        backend::hide_weak_tables(lua)?;
        let chunk = load(lua, CART_CHUNK, &compiled.lua).map_err(|error| match error {
            mlua::Error::SyntaxError { message, .. } => explainer.refusal(&message),
            other => other.into(),
        })?;
        let mut vm = Self {
            resume: control.get("resume")?,
            control,
            state,
            explainer,
            cycles_since_verdict: Cell::default(),
            hardware: hardware.clone(),
        };
        let callbacks = vec![boundary, system];
        if options.is_debugged && !cfg!(target_os = "emscripten") {
            vm.start_debugging()?;
        }
        vm.call::<()>("start_cart", chunk)?;
        vm.state.seal(callbacks)?;
        Ok(vm)
    }

    fn start_debugging(&self) -> Result<(), CartError> {
        let Some(probes) = &self.explainer.map.probes else {
            return self.call("start_debugger", "");
        };
        let lengths: Vec<usize> = probes.functions.iter().map(|each| each.counters.len()).collect();
        self.call::<()>("start_probes", lengths)?;
        self.call("start_debugger", probes.constants.join(" ") + " ")
    }

    pub fn runs_on(&self, hardware: &Rc<Shared>) -> bool {
        Rc::ptr_eq(&self.hardware, hardware)
    }

    pub fn copy(&self, previous: Option<&VmCopy>, most_bytes: usize) -> Option<VmCopy> {
        let heap = self.state.copy(previous.map(|previous| &previous.heap), most_bytes)?;
        Some(VmCopy { heap, cycles_since_verdict: self.cycles_since_verdict.get() })
    }

    /// Tells whether it could.
    pub fn restore(&self, copy: &VmCopy) -> bool {
        let is_restored = self.state.restore(&copy.heap);
        if is_restored {
            self.cycles_since_verdict.set(copy.cycles_since_verdict);
        }
        is_restored
    }

    /// Calls one of the prelude's `control` functions, none of which runs the cart's code.
    pub fn call<Results: FromLuaMulti>(
        &self,
        name: &str,
        arguments: impl IntoLuaMulti,
    ) -> Result<Results, CartError> {
        Ok(self.control.get::<Function>(name)?.call(arguments)?)
    }

    /// Runs the newest task for up to `cycles`.
    pub fn resume(&self, cycles: f64) -> Result<Slice, CartError> {
        let (pause, cycles_left, frame_ticks): (Option<usize>, _, _) = self.resume.call(cycles)?;
        if self.hardware.take_fault() {
            return Err(CartError::without_place("the console failed in a call from this cart"));
        }
        let Some(&(_, pause)) = pause.and_then(|index| PAUSES.get(index)) else {
            return Err(self.failure()?);
        };
        let elapsed = self.cycles_since_verdict.take() + cycles.max(cycles - cycles_left);
        let is_due = elapsed >= CYCLES_BETWEEN_VERDICTS;
        self.cycles_since_verdict.set(if is_due { 0.0 } else { elapsed });
        if self.keeps_more_than(if is_due { MEMORY_LIMIT } else { 2 * MEMORY_LIMIT })? {
            return Err(CartError { message: out_of_memory().message, ..self.failure()? });
        }
        Ok(Slice { pause, cycles_left, frame_ticks })
    }

    /// Counts only what the cart can still reach, so the answer does not depend on when the
    /// collector last ran, or on what has been compiled.
    fn keeps_more_than(&self, limit: usize) -> Result<bool, CartError> {
        for round in 0..MOST_COLLECTIONS {
            let before = self.state.used();
            if before <= limit {
                break;
            }
            if round == 1 {
                self.call::<()>("forget_traces", ())?;
            }
            self.state.lua().gc_collect()?;
            if round > 1 && self.state.used() >= before {
                break;
            }
        }
        Ok(self.state.used() > limit)
    }

    /// Where the newest task has stopped, and why if it failed.
    pub fn failure(&self) -> Result<CartError, CartError> {
        let (message, calls): (BString, Vec<Call>) = self.call("failure", ())?;
        let error = self.explainer.failure(&message, &calls);
        let is_memory = message.ends_with(b"not enough memory");
        Ok(if is_memory { CartError { message: out_of_memory().message, ..error } } else { error })
    }

    /// For the prelude to make into a task. An expression is taken as `return` and that.
    pub fn compile_line(&self, code: &str) -> Result<Function, CartError> {
        let source = Source::new(PROMPT_CHUNK, p8scii::from_unicode(code));
        // Nothing that the passes assume of a whole cart holds for a line that is added to one.
        let compile = |text: &[u8]| compiler::compile(text, &api::Library, Passes::NONE);
        let compiled = compile(&[b"return ", &source.text[..]].concat())
            .or_else(|_| compile(&[b"do ", &source.text[..], b"\nend return"].concat()))
            .or_else(|_| compile(&source.text))
            .map_err(|error| explain::syntax_error(&source, &error))?;
        Ok(load(self.state.lua(), PROMPT_CHUNK, &compiled.lua)?)
    }
}

fn load(lua: &Lua, name: &str, code: &str) -> mlua::Result<Function> {
    lua.load(code).set_name(format!("={name}")).set_mode(ChunkMode::Text).into_function()
}

/// The numbers and names that the prelude must agree on with the machine and the compiler.
fn set_constants(lua: &Lua, boundary: &Table) -> mlua::Result<()> {
    let numbers = [
        ("cycles_per_tick", CYCLES_PER_TICK as usize),
        ("ram_size", memory::RAM_SIZE),
        ("rom_size", memory::ROM_SIZE),
        ("bank_bits", memory::BANK_SIZE.ilog2() as usize),
        ("page_registers", memory::SPRITE_PAGE),
        ("longest_string", LONGEST_STRING),
        ("longest_message", explain::LONGEST_MESSAGE),
        ("all_step", compiler::ALL_STEP as usize),
        ("menu_slots", MENU_SLOTS.into()),
    ];
    let names = [
        ("cart_chunk", CART_CHUNK),
        ("cycles_name", compiler::CYCLES),
        ("helpers_name", compiler::HELPERS),
    ];
    numbers.into_iter().try_for_each(|(key, number)| boundary.set(key, number))?;
    names.into_iter().try_for_each(|(key, name)| boundary.set(key, name))?;
    boundary.set("deep_debt", DEEP_DEBT)?;
    boundary.set("pauses", lua.create_table_from(PAUSES.iter().map(|(name, _)| *name).zip(0..))?)
}

/// What the prelude needs to reach the machine, and to build the cart's globals.
fn boundary(lua: &Lua, hardware: &Rc<Shared>, explainer: &Rc<Explainer>) -> mlua::Result<Table> {
    let pointer = |address: *const std::ffi::c_void| LightUserData(address.cast_mut());
    let boundary =
        lua.create_table_from(natives::TEXT_FUNCTIONS.map(|(name, at)| (name, pointer(at))))?;
    for (name, view) in ["memory", "results", "digits"].into_iter().zip(natives::views(hardware)) {
        boundary.set(name, pointer(view))?;
    }
    boundary.set("hardware", pointer(Rc::as_ptr(hardware).cast()))?;
    // The prelude's `sin` and `cos` index the table with 14 bits.
    let sines: &[f32; 1 << 14] = &SINES;
    boundary.set("sines", pointer(sines.as_ptr().cast()))?;
    set_constants(lua, &boundary)?;
    backend::bind(lua, &boundary)?;

    // Lists go as text, which is several times quicker than a table made through mlua.
    let forms = |function: &api::Function| {
        format!("{}={} ", function.name(), function.builtin.counted_forms)
    };
    boundary.set("functions", api::functions().map(forms).collect::<String>())?;
    boundary.set("aliases", lua.create_table_from(api::ALIASES.iter().copied())?)?;
    boundary.set("inert", api::INERT.join(" "))?;
    boundary.set("first_glyph", api::FIRST_GLYPH)?;
    boundary
        .set("glyphs", lua.create_sequence_from(api::glyphs().map(|(_, value)| value.to_f64()))?)?;

    let find_native = move |_: &Lua, name: String| {
        let native = api::find_native(&name)
            .ok_or_else(|| mlua::Error::runtime(format!("no native {name}")))?;
        Ok((
            pointer(native.address),
            BString::from(native.parameters),
            BString::from([native.shape]),
        ))
    };
    boundary.set("find_native", lua.create_function(find_native)?)?;
    let explain = explainer.clone();
    let message = move |_: &Lua, (message, calls): (BString, Vec<Call>)| {
        Ok(BString::from(explain.message_for_cart(&message, &calls)))
    };
    boundary.set("explain", lua.create_function(message)?)?;
    let explain = explainer.clone();
    let traceback = move |_: &Lua, calls: Vec<Call>| {
        Ok(BString::from(p8scii::from_unicode(&explain.traceback(&calls).join("\n"))))
    };
    boundary.set("traceback", lua.create_function(traceback)?)?;
    Ok(boundary)
}
