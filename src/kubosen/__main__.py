from kubosen.cli import main

# A worker process imports this file too.
if __name__ == "__main__":
    main()
