fn main() -> std::process::ExitCode {
    fantasy_console::cli::main()
}
