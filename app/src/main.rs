fn main() -> std::process::ExitCode {
    inarow::cli::run()
}
