//! Playing in a window, scaled by whole numbers.

mod keys;
mod menus;

use std::sync::Arc;
use std::time::Instant;

use pixels::{Pixels, PixelsBuilder, SurfaceTexture};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Fullscreen, Window, WindowId};

use crate::machine::{Frame, SCREEN_SIZE, palette};
use crate::player::ui::Theme;
use crate::player::{Game, Intent, Screen, Session};
use crate::terminal::{Event, Features, Modifiers, MouseAction, MouseEvent};

const SIDE: u32 = SCREEN_SIZE as u32;
/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_A_NOTCH: f64 = 20.0;

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error(
        "cannot open a window, as no display can be reached. Leave out --window to play in this terminal"
    )]
    NoDisplay(#[source] winit::error::EventLoopError),
    #[error("the window failed: {0}")]
    Events(#[from] winit::error::EventLoopError),
    #[error("cannot open a window: {0}")]
    Window(#[from] winit::error::OsError),
    #[error("cannot draw in a window, which needs a Vulkan, Metal or OpenGL driver: {0}")]
    Graphics(#[from] pixels::Error),
    #[error("cannot resize the window: {0}")]
    Resize(#[from] pixels::TextureError),
    #[error("cannot listen for signals: {0}")]
    Signals(#[from] std::io::Error),
}

/// A window's mouse events carry the cart's own pixels, as signed numbers.
struct PixelScreen;

impl Screen for PixelScreen {
    fn features(&self) -> Features {
        Features::ALL
    }

    fn to_pixel(&self, column: u16, row: u16) -> (i16, i16) {
        (column.cast_signed(), row.cast_signed())
    }
}

/// Plays until the window is closed. A process can do this once.
pub fn run(session: &mut Session) -> Result<(), WindowError> {
    let events = EventLoop::with_user_event().build().map_err(WindowError::NoDisplay)?;
    let (mut signals, proxy) = (Signals::new([SIGHUP, SIGINT, SIGTERM])?, events.create_proxy());
    std::thread::spawn(move || signals.forever().try_for_each(|_| proxy.send_event(Event::Quit)));
    let mut app = App {
        session,
        surface: None,
        modifiers: Modifiers::NONE,
        pointer: (0, 0),
        scrolled: 0.0,
        failure: None,
    };
    events.run_app(&mut app)?;
    app.failure.map_or(Ok(()), Err)
}

struct Surface {
    window: Arc<Window>,
    pixels: Pixels<'static>,
    shown: Option<Frame>,
    title: String,
}

struct App<'s, 'a> {
    session: &'s mut Session<'a>,
    surface: Option<Surface>,
    modifiers: Modifiers,
    pointer: (i16, i16),
    /// The part of a notch that a touchpad has scrolled so far.
    scrolled: f64,
    failure: Option<WindowError>,
}

impl App<'_, '_> {
    fn open(&self, events: &ActiveEventLoop) -> Result<Surface, WindowError> {
        let settings = &self.session.viewer.settings;
        let side = SIDE * u32::from(settings.window_scale);
        let attributes = Window::default_attributes()
            .with_inner_size(LogicalSize::new(side, side))
            .with_min_inner_size(PhysicalSize::new(SIDE, SIDE))
            .with_fullscreen(settings.fullscreen.then_some(Fullscreen::Borderless(None)));
        let window = Arc::new(events.create_window(attributes)?);
        let PhysicalSize { width, height } = window.inner_size();
        let texture = SurfaceTexture::new(width.max(1), height.max(1), Arc::clone(&window));
        // The session keeps time, so drawing must not wait for the monitor.
        let pixels = PixelsBuilder::new(SIDE, SIDE, texture).enable_vsync(false).build()?;
        Ok(Surface { window, pixels, shown: None, title: String::new() })
    }

    fn send(&mut self, event: &Event) {
        let intent = self.session.handle(event, &PixelScreen, Instant::now());
        self.obey(intent);
    }

    fn obey(&self, intent: Option<Intent>) {
        if let (Some(Intent::Fullscreen), Some(Surface { window, .. })) = (intent, &self.surface) {
            window.set_fullscreen(window.fullscreen().xor(Some(Fullscreen::Borderless(None))));
        }
    }

    fn send_mouse(&mut self, action: MouseAction) {
        let (column, row) = (self.pointer.0.cast_unsigned(), self.pointer.1.cast_unsigned());
        self.send(&Event::Mouse(MouseEvent { column, row, action, modifiers: self.modifiers }));
    }

    fn hear_window(&mut self, event: WindowEvent) -> Result<(), WindowError> {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        match event {
            WindowEvent::CloseRequested => self.send(&Event::Quit),
            WindowEvent::Focused(has_focus) => self.send(&Event::Focus(has_focus)),
            WindowEvent::RedrawRequested => surface.pixels.render()?,
            WindowEvent::Resized(size) => {
                surface.pixels.resize_surface(size.width.max(1), size.height.max(1))?;
                surface.window.request_redraw();
            }
            WindowEvent::ModifiersChanged(held) => self.modifiers = keys::modifiers(held.state()),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                if let Some(key) = keys::translate(&event, self.modifiers) {
                    self.send(&Event::Key(key));
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                let found = surface.pixels.window_pos_to_pixel(position.into());
                let (x, y) =
                    found.map_or_else(|outside| outside, |(x, y)| (x as isize, y as isize));
                self.pointer = (x as i16, y as i16);
                self.send_mouse(MouseAction::Move);
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let buttons = [MouseButton::Left, MouseButton::Right, MouseButton::Middle];
                let action =
                    if state.is_pressed() { MouseAction::Press } else { MouseAction::Release };
                if let Some(bit) = buttons.iter().position(|&known| known == button) {
                    self.send_mouse(action(1 << bit));
                }
            }
            WindowEvent::MouseWheel { delta, .. } => {
                self.scrolled += match delta {
                    MouseScrollDelta::LineDelta(_, notches) => f64::from(notches),
                    MouseScrollDelta::PixelDelta(PhysicalPosition { y, .. }) => y / PIXELS_A_NOTCH,
                };
                let notches = self.scrolled as i8;
                self.scrolled = self.scrolled.fract();
                self.send_mouse(MouseAction::Wheel(notches));
            }
            _ => {}
        }
        Ok(())
    }

    fn draw(&mut self, now: Instant) {
        let Session { viewer, game, .. } = &mut *self.session;
        let (Some(surface), Some(game)) = (&mut self.surface, game) else { return };
        if !viewer.is_stale(Some(game), now) {
            return;
        }
        let theme = Theme(PixelScreen.features());
        let overlay = viewer.overlay(game, menus::CELLS, menus::CELLS, true, &theme, now);
        surface.window.set_cursor_visible(overlay.is_some() || !game.reads_mouse());
        let mut frame = game.frame().cloned().unwrap_or_default();
        if let Some(cells) = overlay {
            menus::paint(&cells, &theme, &mut frame);
        }
        surface.show(frame, game);
    }

    fn end_on_failure(&mut self, outcome: Result<(), WindowError>, events: &ActiveEventLoop) {
        if let Err(failure) = outcome {
            self.failure = Some(failure);
            events.exit();
        }
    }
}

impl Surface {
    fn show(&mut self, frame: Frame, game: &Game) {
        if self.title != game.title {
            self.title.clone_from(&game.title);
            self.window.set_title(&self.title);
        }
        if self.shown.as_ref() != Some(&frame) {
            for (rgba, &colour) in self.pixels.frame_mut().chunks_exact_mut(4).zip(&*frame.pixels) {
                let [red, green, blue] = palette::rgb(colour);
                rgba.copy_from_slice(&[red, green, blue, u8::MAX]);
            }
            self.shown = Some(frame);
            self.window.request_redraw();
        }
    }
}

impl ApplicationHandler<Event> for App<'_, '_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.surface.is_none() {
            let outcome = self.open(events).map(|surface| self.surface = Some(surface));
            self.session.viewer.enter(Instant::now());
            self.end_on_failure(outcome, events);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let outcome = self.hear_window(event);
        self.end_on_failure(outcome, events);
    }

    fn user_event(&mut self, _: &ActiveEventLoop, event: Event) {
        self.send(&event);
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let intent = self.session.advance(&PixelScreen, Instant::now());
        self.obey(intent);
        self.draw(Instant::now());
        self.session.print_log();
        let deadline = self.session.deadline(Instant::now());
        events.set_control_flow(deadline.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        if self.session.is_over() {
            events.exit();
        }
    }

    /// The surface must go before the display that it draws on.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.surface = None;
    }
}
