fn main() -> std::process::ExitCode {
    futoshiki_tracer::main()
}
